#include "widgets/pipeline/pipeline_editor.h"

#include "core/model/pipeline/opt_command.h"
#include "widgets/frame/controls.h"

#include <QShortcut>
#include <QSplitter>

namespace passlens {
namespace {

PassSpec passOf(const QListWidgetItem* item) {
  return item->data(Qt::UserRole).value<PassSpec>();
}

void setPass(QListWidgetItem* item, const PassSpec& pass) {
  item->setData(Qt::UserRole, QVariant::fromValue(pass));
  item->setText(textOf({pass.name, pass.options}));
  item->setToolTip(plainToolTip(textOf(pass)));
}

QListWidgetItem* itemFor(const PassSpec& pass, Qt::CheckState state = Qt::Checked) {
  auto* item = new QListWidgetItem;
  item->setCheckState(state);
  setPass(item, pass);
  return item;
}

} // namespace

PipelineEditor::PipelineEditor(Timeline& shown, RunSettings& settings)
    : Pane(shown), settings_(settings), picker_(new PassPicker(catalog_)), list_(new QListWidget),
      form_(new PassForm) {
  list_->setAccessibleName("Pipeline");
  list_->setFrameShape(QFrame::NoFrame);
  list_->setDragDropMode(QAbstractItemView::InternalMove);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* middle = new QWidget;
  QVBoxLayout* column = tightColumn(middle);
  tools_ = addStrip(column);
  tools_->setSpacing(0);
  column->addWidget(list_);
  const auto addTool = [&](const char* iconName, const QString& title, const QKeySequence& keys,
                           auto act) {
    QToolButton* button = iconButton(iconName, title);
    button->setToolTip(title + " (" + keys.toString(QKeySequence::NativeText) + ')');
    connect(button, &QToolButton::clicked, this, act);
    new QShortcut(keys, list_, act, Qt::WidgetShortcut);
    tools_->addWidget(button);
  };
  addTool("up", "Move the pass up", Qt::CTRL | Qt::Key_Up, [this] { movePass(-1); });
  addTool("down", "Move the pass down", Qt::CTRL | Qt::Key_Down, [this] { movePass(1); });
  addTool("remove", "Remove the pass", Qt::Key_Delete, [this] { removePass(); });
  tools_->addStretch();

  auto* columns = new QSplitter;
  columns->setChildrenCollapsible(false);
  for (QWidget* part : std::initializer_list<QWidget*>{picker_, middle, form_})
    columns->addWidget(part);
  columns->setSizes({4000, 3000, 3000});
  tightColumn(content())->addWidget(columns);
  setFocusProxy(picker_);

  connect(this, &Pane::stepsChanged, this, &PipelineEditor::invalidate);
  connect(&catalog_, &PassCatalog::failed, this, [this](const QString& cause) {
    form_->showHint("The passes could not be listed: " + cause);
  });
  connect(&catalog_, &PassCatalog::loaded, this, &PipelineEditor::showChosenPass);
  connect(picker_, &PassPicker::picked, this, &PipelineEditor::insertPass);
  connect(picker_, &PassPicker::highlighted, this,
          [this](const QString& name) { form_->showPass({name}, catalog_.find(name), false); });
  connect(list_, &QListWidget::currentItemChanged, this, &PipelineEditor::showChosenPass);
  connect(list_, &QListWidget::itemClicked, this, &PipelineEditor::showChosenPass);
  connect(list_, &QListWidget::itemChanged, this, &PipelineEditor::apply);
  connect(list_->model(), &QAbstractItemModel::rowsMoved, this, &PipelineEditor::apply);
  connect(form_, &PassForm::edited, this, [this](const PassSpec& pass) {
    if (list_->currentItem())
      setPass(list_->currentItem(), pass);
  });
}

void PipelineEditor::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextBesideIcon);
}

Task<> PipelineEditor::refresh() {
  if (timeline().source().bringsPasses)
    co_return showMessage("A " + timeline().source().kind +
                          " has its own passes. To run others, export a step and open that.");
  catalog_.load(settings_.config().loading);
  showContent();
  const Pipeline& pipeline = settings_.config().pipeline;
  // A preset's passes come from the engine. Until they do, the list stays as it is.
  if (own_ && own_->toRun() == pipeline)
    listPasses(own_->listed.passes, own_->switchedOff);
  else if (pipeline.preset.isEmpty())
    listPasses(pipeline.passes);
  else if (timeline().plan().size() > 1)
    listPasses(timeline().plan().sliced(1));
}

void PipelineEditor::listPasses(const QList<PassSpec>& passes, const QList<int>& switchedOff) {
  const auto stateOf = [&](int row) {
    return switchedOff.contains(row) ? Qt::Unchecked : Qt::Checked;
  };
  bool isListed = list_->count() == passes.size();
  for (int row = 0; isListed && row < list_->count(); ++row)
    isListed =
        passOf(list_->item(row)) == passes[row] && list_->item(row)->checkState() == stateOf(row);
  if (isListed)
    return;
  list_->clear();
  for (const PassSpec& pass : passes)
    list_->addItem(itemFor(pass, stateOf(list_->count())));
  showChosenPass();
}

void PipelineEditor::showChosenPass() {
  if (const QListWidgetItem* item = list_->currentItem(); item && !catalog_.passes().isEmpty())
    form_->showPass(passOf(item), catalog_.find(passOf(item).name), true);
  else
    form_->showHint(
        "Choose a pass to see its description and options.\n\nIn the pipeline, drag a pass to "
        "move it, and clear its box to switch it off. Each change runs at once.");
}

void PipelineEditor::insertPass(const QString& name) {
  const int row = list_->selectedItems().isEmpty() ? list_->count() : list_->currentRow() + 1;
  list_->insertItem(row, itemFor({name}));
  list_->setCurrentRow(row);
  apply();
}

void PipelineEditor::movePass(int direction) {
  const int row = list_->currentRow();
  if (row >= 0 && row + direction >= 0 && row + direction < list_->count())
    list_->model()->moveRow({}, row, {}, direction > 0 ? row + 2 : row - 1);
}

void PipelineEditor::removePass() {
  if (!list_->currentItem())
    return;
  delete list_->currentItem();
  apply();
}

void PipelineEditor::apply() {
  EditedPipeline own;
  QList<PassSpec>& passes = own.listed.passes;
  for (int row = 0; row < list_->count(); ++row) {
    PassSpec pass = passOf(list_->item(row));
    // A pass that is added to a preset joins the stage before it.
    if (pass.stage.isEmpty() && !passes.isEmpty() && pass.name != "tosa-validate") {
      pass.stage = passes.last().stage;
      const QSignalBlocker unheard(list_);
      setPass(list_->item(row), pass);
    }
    passes += pass;
    if (list_->item(row)->checkState() != Qt::Checked)
      own.switchedOff += row;
  }
  use(own);
}

void PipelineEditor::use(const EditedPipeline& own) {
  own_ = own;
  emit edited(own);
  settings_.setPipeline(own.toRun());
}

void PipelineEditor::take(const Pipeline& pipeline) {
  pipeline.preset.isEmpty() ? use({pipeline}) : settings_.setPipeline(pipeline);
}

void PipelineEditor::paste(const QString& command) {
  const auto parsed = command.trimmed().isEmpty() ? Error{"there is no text to read passes from"}
                                                  : parseOptCommand(command);
  if (parsed)
    take(parsed->pipeline);
  emit pasted(parsed ? Result<QStringList>(parsed->ignoredFlags) : parsed.error());
}

} // namespace passlens
