#include "widgets/op_counts/op_counts_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

#include <QHeaderView>

namespace passlens {

OpCountsView::OpCountsView(Timeline& shown) : Pane(shown), table_(new QTreeWidget) {
  styleAsList(table_, "Op counts");
  table_->setHeaderLabels({"Op", "Count", "Change", ""});
  table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->header()->setStretchLastSection(true);
  tightColumn(content())->addWidget(table_);
  setFocusProxy(table_);
  connect(this, &Pane::currentStepChanged, this, &OpCountsView::invalidate);
}

Task<> OpCountsView::refresh() {
  if (timeline().source().hasRewriteSteps)
    co_return showMessage(
        "Ops are counted for whole passes. Rewrites shows what each rewrite adds and removes.");
  const Step* step = timeline().step(timeline().current());
  if (!step || !step->hasIr)
    co_return showMessage("Ops are counted once a step has IR.");
  // A dump that is shown alone has no counts to be held against.
  const Step* before = timeline().step(step->baseStep());
  before = before->doubts.isAlone == step->doubts.isAlone && !step->doubts.isChangeUnknown
               ? before
               : nullptr;
  table_->clear();
  for (const OpTally& tally : tallyOps(before ? *before : *step, *step)) {
    auto* row =
        new QTreeWidgetItem(table_, {tally.name, grouped(tally.count), signedText(tally.change)});
    alignRight(row, {1, 2});
  }
  showContent();
}

} // namespace passlens
