#include "widgets/rewrites/rewrites_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSplitter>

namespace passlens {

RewritesView::RewritesView(TimelineStack& timelines, RunSettings& settings)
    : Pane(timelines.passes()), timelines_(timelines),
      breakpoints_(new BreakpointChooser(settings, timelines.passes())), pages_(new QStackedWidget),
      outside_(messageLabel()), model_(new RewritesModel(this)), list_(new QTreeView),
      tallies_(new QTreeWidget) {
  list_->setModel(model_);
  styleAsList(list_, "Rewrites");
  list_->header()->setResizeContentsPrecision(100);
  list_->header()->setSectionResizeMode(RewritesModel::PatternColumn, QHeaderView::Stretch);
  styleAsList(tallies_, "Patterns");
  tallies_->setHeaderLabels({"Pattern", "Tries", "Applied", "ms"});
  tallies_->setSortingEnabled(true);
  tallies_->sortByColumn(3, Qt::DescendingOrder);
  tallies_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  tallies_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  auto* tables = new QSplitter;
  tables->addWidget(list_);
  tables->addWidget(tallies_);
  tables->setSizes({6000, 4000});
  pages_->addWidget(outside_);
  pages_->addWidget(tables);
  QVBoxLayout* column = tightColumn(content());
  strip_ = addStrip(column);
  column->addWidget(pages_);
  setFocusProxy(list_);

  connect(&timelines, &TimelineStack::changed, this, &RewritesView::invalidate);
  connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this](const QItemSelection& chosen) {
            if (!isUpdating_ && !chosen.isEmpty() && timelines_.isInsidePass())
              timelines_.rewrites().goTo({chosen.first().top()});
          });
}

void RewritesView::addTools(const QList<QAction*>& stepping, const QList<QAction*>& running,
                            const QList<QAction*>& experiments) {
  addToolButtons(strip_, stepping, Qt::ToolButtonTextBesideIcon);
  strip_->addSpacing(8);
  strip_->addWidget(breakpoints_, 1);
  addToolButtons(strip_, running, Qt::ToolButtonIconOnly);
  strip_->addSpacing(8);
  addToolButtons(strip_, experiments, Qt::ToolButtonTextOnly);
}

QString RewritesView::invitation() const {
  const StepIndex pass = timeline().current();
  const QString title = timeline().titleOf(pass);
  if (timelines_.isEntering())
    return "Replaying the pass…";
  if (!timeline().source().entersPasses)
    return "Rewrites can be seen only in passes that Passlens runs or records.";
  if (!timelines_.canEnter(pass))
    return "Choose a pass in the timeline, and press Into to go through its rewrites one by one.";
  if (!timeline().inputInfo().lack.isEmpty())
    return timeline().inputInfo().lack + " Into finds them, if the command may run again.";
  const QStringList& patterns = timeline().steps()[pass.value].patterns;
  return patterns.isEmpty()
             ? title + " applied no pattern. Into shows what it tried."
             : QString("%1 applied %2. Press Into to go through the rewrites one by one.")
                   .arg(title,
                        patterns.size() == 1 ? patterns[0] : counted(patterns.size(), "pattern"));
}

void RewritesView::showList(const RewriteList& list) {
  model_->setList(list);
  const int digit = fontMetrics().horizontalAdvance('0');
  for (const auto& [column, digits] : {std::pair(RewritesModel::IndexColumn, 8),
                                       {RewritesModel::OpColumn, 21},
                                       {RewritesModel::LineColumn, 7},
                                       {RewritesModel::ChangeColumn, 9}})
    list_->setColumnWidth(column, digits * digit);
  tallies_->clear();
  for (const PatternTally& tally : list.tallies) {
    auto* row = new QTreeWidgetItem({tally.pattern});
    row->setToolTip(0, plainToolTip(tally.pattern));
    for (int column = 1;
         const QVariant& figure : {QVariant(tally.tries), QVariant(tally.successes),
                                   QVariant(std::round(tally.milliseconds * 100) / 100)}) {
      row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
      row->setData(column++, Qt::DisplayRole, figure);
    }
    tallies_->addTopLevelItem(row);
  }
}

Task<> RewritesView::refresh() {
  const QScopedValueRollback updating(isUpdating_, true);
  showContent();
  pages_->setCurrentIndex(timelines_.isInsidePass() ? 1 : 0);
  if (!timelines_.isInsidePass())
    co_return outside_->setText(invitation());
  const Timeline& rewrites = timelines_.rewrites();
  if (std::exchange(listed_, rewrites.session()).lock() != rewrites.session())
    showList(rewrites.session()->rewrites());
  list_->setCurrentIndex(model_->index(rewrites.current().value, 0));
}

} // namespace passlens
