#include "widgets/compare/pair_tables.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QHeaderView>

namespace passlens {
namespace {

/// Each run has three columns: its pass, its ops and its time.
constexpr int firstColumnOf(Side side) {
  return side == Side::Before ? 0 : 3;
}
constexpr int verdictColumn = 6;

void alignFigures(QTreeWidgetItem* row) {
  alignRight(row, {1, 2, 4, 5});
}

} // namespace

PairTables::PairTables() : pairs_(new QTreeWidget), counts_(new QTreeWidget) {
  styleAsList(pairs_, "Steps of both pipelines");
  pairs_->setHeaderLabels({"A", "Ops", "Time", "B", "Ops", "Time", "IR"});
  pairs_->setTextElideMode(Qt::ElideMiddle);
  alignFigures(pairs_->headerItem());
  styleAsList(counts_, "Op counts of both pipelines");
  counts_->setHeaderLabels({"Op", "A", "B", "Change"});
  alignRight(counts_->headerItem(), {1, 2, 3});
  for (QTreeWidget* table : {pairs_, counts_}) {
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    addWidget(table);
  }
  pairs_->header()->setResizeContentsPrecision(0);
  pairs_->header()->setSectionResizeMode(firstColumnOf(Side::After), QHeaderView::Stretch);
  setChildrenCollapsible(false);
  setSizes({7200, 2800});
  setFocusProxy(pairs_);
  connect(pairs_, &QTreeWidget::currentItemChanged, this, &PairTables::chosen);
}

void PairTables::showPairs(const RunComparison& comparison) {
  const QSignalBlocker quiet(this);
  pairs_->clear();
  for (const StepPair& pair : comparison.pairs) {
    auto* row = new QTreeWidgetItem(pairs_);
    alignFigures(row);
    for (const Side side : bothSides) {
      if (!pair.hasPass[side])
        continue;
      const Step& step = comparison.stepOf(pair, side);
      const PassSpec& pass = comparison.passOf(pair, side);
      const int column = firstColumnOf(side);
      // Options are worth their room only where they are the difference.
      const bool hasOwnOptions = pair.hasPass == Both<bool>{true, true} &&
                                 comparison.passOf(pair, Side::Before).options !=
                                     comparison.passOf(pair, Side::After).options;
      row->setText(column, QString("%1  %2")
                               .arg(step.index.value)
                               .arg(textOf(PassSpec{pass.name, hasOwnOptions ? pass.options : ""}) +
                                    (pair.scope.isEmpty() ? "" : " on " + pair.scope)));
      row->setToolTip(column, plainToolTip(textOf(pass)));
      row->setIcon(column, iconOf(step.status));
      row->setText(column + 1, step.stopsRun() ? statusTextOf(step) : grouped(step.ops));
      row->setText(column + 2, timeTextOf(step));
    }
    row->setText(verdictColumn, *pair.isSame ? "same" : "differs");
    row->setIcon(verdictColumn,
                 *pair.isSame ? icon("same", &Theme::faint) : icon("change", &Theme::warning));
  }
  pairs_->setCurrentItem(
      pairs_->topLevelItem(comparison.firstDifference().value_or(pairs_->topLevelItemCount() - 1)));
  pairs_->scrollToItem(pairs_->currentItem(), QTreeView::PositionAtCenter);
}

void PairTables::showCounts(const Step& before, const Step& after) {
  counts_->clear();
  for (const OpTally& tally : tallyOps(before, after))
    alignRight(new QTreeWidgetItem(counts_, {tally.name, grouped(tally.count - tally.change),
                                             grouped(tally.count), signedText(tally.change)}),
               {1, 2, 3});
}

} // namespace passlens
