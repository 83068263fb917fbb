#include "widgets/compare/compare_view.h"

#include "core/model/opt_command.h"
#include "core/model/words.h"
#include "widgets/frame/controls.h"

#include <QLineEdit>

namespace passlens {

CompareView::CompareView(Workbench& workbench)
    : CodePane(workbench), summary_(wrappedLabel({}, "verdict")), tables_(new PairTables),
      titles_{elidedLabel("title"), elidedLabel("title")},
      sides_(new SideBySide({titles_.before, titles_.after})), diffPages_(new QStackedWidget),
      lack_(messageLabel()) {
  QVBoxLayout* column = tightColumn(content());
  tools_ = addStrip(column);
  for (const Side side : bothSides) {
    tools_->addWidget(plainLabel(nameOf(side), "title"));
    tools_->addWidget(fields_[side] = makeField(side), 1);
  }
  diffPages_->addWidget(lack_);
  diffPages_->addWidget(sides_);
  auto* rows = new QSplitter(Qt::Vertical);
  rows->setChildrenCollapsible(false);
  rows->addWidget(tables_);
  rows->addWidget(diffPages_);
  rows->setSizes({3800, 6200});
  column->addWidget(summary_);
  column->addWidget(rows, 1);
  column->addWidget(findBar());
  setFocusProxy(tables_);

  connect(&workbench, &Workbench::baselineChanged, this, &CompareView::restart);
  connect(&workbench, &Workbench::runStarted, this, [this, &workbench] {
    // Entering a pass is no new run of the passes.
    if (comparison_ && comparison_->session(Side::After) == workbench.passSession())
      return;
    // Where B is run again as it was, a tool, a plugin or a limit may have changed for both.
    if (std::exchange(latestPipeline_, workbench.pipeline()) == workbench.pipeline())
      baselineRun_.reset();
    restart();
  });
  connect(&workbench, &Workbench::readingChanged, this, &CompareView::invalidate);

  connect(&workbench.trials(), &Trials::setupChanged, this, [this] {
    if (comparison_)
      comparison_->cancelExecution();
  });
  connect(tables_, &PairTables::chosen, this, &CompareView::showChosenPair);
  connect(sides_, &SideBySide::opChosen, this, [&workbench](Side /*side*/, const ListedOp& op) {
    workbench.selection().pick({.source = op.source});
  });
}

void CompareView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonTextBesideIcon);
}

QComboBox* CompareView::makeField(Side side) {
  auto* field = new QComboBox;
  field->setAccessibleName("Pipeline " + nameOf(side));
  field->setToolTip(
      QString(side == Side::Before ? "The baseline" : "The pipeline of the timeline") +
      ": a preset, or passes with their options. Enter runs it.");
  field->setEditable(true);
  field->setInsertPolicy(QComboBox::NoInsert);
  field->setCompleter(nullptr);
  field->addItems(presetNames());
  connect(field, &QComboBox::textActivated, this,
          [this, side](const QString& text) { choose(side, text); });
  connect(field->lineEdit(), &QLineEdit::returnPressed, this,
          [this, side, field] { choose(side, field->currentText()); });
  return field;
}

const Pipeline& CompareView::pipelineOn(Side side) const {
  return side == Side::Before ? workbench().baseline() : workbench().pipeline();
}

void CompareView::choose(Side side, const QString& text) {
  // The text does not hold all of a pipeline that was made from a preset.
  if (text == textOf(pipelineOn(side)))
    return showSummary();
  const auto command = parseOptCommand(text);
  if (!command)
    return summary_->setText(nameOf(side) + " cannot be read: " + command.error().message + '.');
  side == Side::Before ? workbench().setBaseline(command->pipeline)
                       : emit pipelineTyped(command->pipeline);
}

void CompareView::restart() {
  printing_.drop();
  pages_ = {};
  comparison_.reset();
  waitsToExecute_ = false;
  if (!isVisible() && baselineRun_ &&
      !baselineRun_->request().source.isSharedWith(workbench().document().source().bytes))
    baselineRun_.reset();
  invalidate();
}

void CompareView::refresh() {
  if (const InputKind kind = workbench().reading().kind;
      kind == InputKind::Log || kind == InputKind::Foreign)
    return showMessage("Two pipelines can be compared only on a file that passes can run on.");
  showContent();
  if (comparison_)
    return;
  for (const Side side : bothSides) {
    fields_[side]->setEditText(textOf(pipelineOn(side)));
    fields_[side]->lineEdit()->home(false);
  }
  protocol::Run request = workbench().passSession()->request();
  request.pipeline = workbench().baseline();
  request.omissions.clear();
  if (request == workbench().passSession()->request())
    baselineRun_ = workbench().passSession();
  else if (!baselineRun_ || baselineRun_->request() != request ||
           (!baselineRun_->isRunning() &&
            baselineRun_->steps().size() != baselineRun_->plan().size()))
    baselineRun_ = Session::start(request, workbench().limits());
  comparison_.reset(new RunComparison({baselineRun_, workbench().passSession()}));
  for (const Side side : bothSides)
    pages_[side] = std::make_unique<PageStore>(*comparison_->session(side));
  connect(comparison_.get(), &RunComparison::completed, this, &CompareView::showComparison);
  connect(comparison_.get(), &RunComparison::resultsChanged, this, &CompareView::showSummary);
  tables_->setEnabled(false);
  showLack({});
  showSummary();
}

void CompareView::showComparison() {
  showSummary();
  if (comparison_->failure())
    return;
  tables_->setEnabled(true);
  tables_->showPairs(*comparison_);
  showChosenPair();
  if (std::exchange(waitsToExecute_, false))
    execute();
}

void CompareView::showSummary() {
  if (!comparison_)
    return;
  QStringList sentences{
      !comparison_->isComplete() ? "Running both pipelines…"
      : comparison_->failure()   ? sentence(comparison_->failure()->message)
      : baselineRun_ == workbench().passSession()
          ? "A and B are one pipeline. Type another above, or change B in the Pipeline tab."
          : comparison_->description()};
  if (comparison_->isExecuting())
    sentences += "Executing both…";
  else if (comparison_->results())
    sentences += comparison_->results()->description();
  summary_->setText(sentences.join('\n'));
  emit changed();
}

void CompareView::showLack(const QString& text) {
  sides_->forget();
  lack_->setText(text);
  diffPages_->setCurrentWidget(lack_);
}

void CompareView::showChosenPair() {
  if (!comparison_ || !comparison_->isComplete() || tables_->chosenRow() < 0)
    return;
  const StepPair pair = comparison_->pairs()[tables_->chosenRow()];
  tables_->showCounts(comparison_->stepOf(pair, Side::Before),
                      comparison_->stepOf(pair, Side::After));
  const Wanted isChosen = printing_.renew();
  const auto withPageOn = [=, this](Side side, const std::function<void(const PagePtr&)>& use) {
    pages_[side]->request(
        pair.steps[side], isChosen, [this, side, use](const Result<PagePtr>& page) {
          page ? use(*page)
               : showLack(nameOf(side) + " cannot be shown: " + page.error().message + '.');
        });
  };
  const auto show = [this, pair](const DiffPtr& diff) {
    for (const Side side : bothSides)
      titles_[side]->setText(nameOf(side) + " · " +
                             titleOf(comparison_->session(side)->plan(), pair.steps[side]));
    diffPages_->setCurrentWidget(sides_);
    sides_->showDiff(diff, *pair.isSame ? "The same" : "Only names differ");
    sides_->moveToRow(diff->changeBeside(0, 1), 3);
    emit changed();
  };
  withPageOn(Side::Before, [=, this](const PagePtr& before) {
    withPageOn(Side::After, [=, this](const PagePtr& after) {
      sides_->compare({before, after}, Runs::Two, isChosen, show);
    });
  });
}

void CompareView::execute() {
  waitsToExecute_ = comparison_ && !comparison_->isComplete();
  if (comparison_ && comparison_->isComplete() && !comparison_->failure())
    comparison_->execute(workbench().trials().setup(), {});
}

bool CompareView::isBusy() const {
  return comparison_ && (baselineRun_->isRunning() || comparison_->isExecuting());
}

void CompareView::cancel() {
  waitsToExecute_ = false;
  if (!isBusy())
    return;
  comparison_->cancelExecution();
  baselineRun_->stop();
}

} // namespace passlens
