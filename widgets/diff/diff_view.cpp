#include "widgets/diff/diff_view.h"

#include "widgets/frame/controls.h"

namespace passlens {

DiffView::DiffView(Timeline& shown)
    : CodePane(shown), base_(new QComboBox), title_(elidedLabel("title")) {
  base_->setAccessibleName("Compare with");
  base_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  base_->setMinimumContentsLength(14);
  base_->setMaxVisibleItems(24);
  auto* choice = new QWidget;
  auto* row = new QHBoxLayout(choice);
  row->setContentsMargins({});
  row->addWidget(plainLabel("Compare with", "faint"));
  row->addWidget(base_, 1);
  sides_ = new SideBySide({choice, title_});
  QVBoxLayout* column = tightColumn(content());
  column->addWidget(sides_, 1);
  column->addWidget(findBar());
  setFocusProxy(sides_);

  connect(sides_, &SideBySide::opChosen, this, [this](Side side, const ListedOp& op) {
    timeline().selection().pick({stepOn(side), {op.id}, op.source});
  });
  const auto restart = [this] {
    sides_->forget();
    invalidate();
  };
  connect(base_, &QComboBox::currentIndexChanged, this, restart);
  connect(this, &Pane::currentStepChanged, this, restart);
  for (const auto change : {&Pane::restarted, &Pane::functionChanged})
    connect(this, change, this, [this] { diffs_.clear(); });
  connect(this, &Pane::stepsChanged, this, [this] { isVisible() ? listSteps() : void(); });
  connect(this, &Pane::startedOver, base_, [this] { base_->setCurrentIndex(0); });
  connect(this, &Pane::selectionChanged, this, [this] {
    if (const int marked = markSelection(); marked > 0)
      edit()->scrollTo(marked);
  });
}

void DiffView::setMode(DiffMode mode) {
  mode_ = mode;
  diffs_.clear();
  sides_->forget();
  invalidate();
}

void DiffView::listSteps() {
  // The first entry follows the current step. Entry k + 1 is step k.
  const Step* current = timeline().step(timeline().current());
  QStringList titles{current && current->base
                         ? QString("Step %1, the last with these ops").arg(current->base->value)
                         : "The previous step"};
  // Inside a pass, only the IR before all rewrites is offered as a base.
  for (const Step& step :
       timeline().source().hasRewriteSteps ? timeline().steps().first(1) : timeline().steps())
    if (step.hasIr)
      titles += timeline().titleOf(step.index);
  for (int entry = 0; entry < titles.size(); ++entry)
    entry < base_->count() ? base_->setItemText(entry, titles[entry])
                           : base_->addItem(titles[entry]);
  // During a run, the chosen step may be yet to come.
  if (!timeline().isRunning() && base_->currentIndex() >= titles.size())
    base_->setCurrentIndex(0);
  while (!timeline().isRunning() && base_->count() > titles.size())
    base_->removeItem(base_->count() - 1);
  if (!isUpToDate() && base_->currentIndex() > 0 &&
      base_->currentIndex() == timeline().steps().size())
    invalidate();
}

StepIndex DiffView::stepOn(Side side) const {
  const StepIndex step = timeline().current();
  if (side == Side::After)
    return step;
  if (base_->currentIndex() > 0)
    return {base_->currentIndex() - 1};
  const Step* over = timeline().step(step);
  // Two dumps of the same IR may still differ in their aliases and locations.
  if (over && over->hasIr && !over->changed && !over->base && !timeline().source().parsesSteps)
    return step;
  return over && over->base ? *over->base : std::max(step.previous(), StepIndex{});
}

void DiffView::showEvent(QShowEvent* event) {
  listSteps();
  CodePane::showEvent(event);
}

Task<> DiffView::refresh() {
  const Both<StepIndex> steps{stepOn(Side::Before), stepOn(Side::After)};
  Both<PagePtr> pages;
  if (!diffs_.contains({steps.before.value, steps.after.value})) {
    // The engine can print one page while the other is indexed.
    Job printingBase;
    if (const Step* base = timeline().step(steps.before); base && base->hasIr)
      printingBase.start(timeline().page(steps.before));
    for (const Side side : {Side::After, Side::Before}) {
      // A dump that is shown alone is compared with its own op in the module.
      const Step after = timeline().steps().value(steps.after.value);
      const bool isNarrowed = side == Side::Before && after.doubts.isAlone &&
                              !timeline().steps().value(steps.before.value).doubts.isAlone;
      pages[side] = co_await pageOf(
          steps[side], isNarrowed ? "::" + timeline().plan()[steps.after.value].scope : QString());
      if (!pages[side])
        co_return;
    }
    printAhead();
    showWaiting("Comparing…");
  }
  const DiffPtr diff = co_await compare(steps, pages);
  showDiff(diff);

  const auto [next, ahead] = co_await nextPage();
  if (ahead && base_->currentIndex() > 0)
    co_await compare({steps.before, next}, {diff->before.page, ahead});
  else if (ahead && next.previous() == steps.after && !timeline().step(next)->base)
    co_await compare({steps.after, next}, {diff->after.page, ahead});
}

Task<DiffPtr> DiffView::compare(Both<StepIndex> steps, Both<PagePtr> pages) {
  const std::pair key(steps.before.value, steps.after.value);
  if (const DiffPtr* known = diffs_.object(key))
    co_return *known;
  const DiffPtr diff = co_await SideBySide::compare(pages, Runs::One, mode_);
  diffs_.insert(key, new DiffPtr(diff),
                pages.before->listing.text.size() + pages.after->listing.text.size());
  co_return diff;
}

void DiffView::showDiff(const DiffPtr& diff) {
  const std::optional<int> screenRow =
      selectedRow_ > 0 ? edit()->rowOf(selectedRow_) : std::nullopt;
  const StepIndex step = timeline().current();
  sides_->showDiff(diff, base_->currentIndex() > 0 ? "No change"
                         : step.value == 0         ? "The first step"
                         : timeline().step(step)->doubts.isChangeUnknown
                             ? "The log does not show the change"
                             : "No change");
  title_->setText(timeline().titleOf(step));
  showContent();
  const int row = markSelection();
  sides_->moveToRow(row > 0 ? row : std::max(diff->openingRow(), 1),
                    row > 0 ? screenRow.value_or(6) : 6);
}

int DiffView::markSelection() {
  const DiffPtr& diff = sides_->diff();
  if (!diff)
    return 0;
  selectedRow_ = 0;
  Both<std::vector<int>> rows;
  for (const Side side : bothSides) {
    const OpFinder& ops = diff->half(side).page->ops;
    const ListedOp* op = ops.find(timeline().selection().representativeAt(stepOn(side)));
    const int row = op ? diff->rowOf(side, op->line) : 0;
    for (const int line : ops.linesOf(timeline().selection().opsAt(stepOn(side))))
      rows[side].push_back(diff->rowOf(side, line));
    if (row > 0 && (selectedRow_ == 0 || side == sides_->activeSide()))
      selectedRow_ = row;
  }
  sides_->markSelectedRows(rows);
  return selectedRow_;
}

} // namespace passlens
