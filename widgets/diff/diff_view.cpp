#include "widgets/diff/diff_view.h"

#include "widgets/frame/controls.h"

namespace passlens {

DiffView::DiffView(Workbench& workbench)
    : CodePane(workbench), base_(new QComboBox), title_(elidedLabel("title")) {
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

  connect(sides_, &SideBySide::opChosen, this, [this, &workbench](Side side, const ListedOp& op) {
    workbench.selection().pick({stepOn(side), {op.id}, op.source});
  });
  const auto restart = [this] {
    sides_->forget();
    invalidate();
  };
  connect(base_, &QComboBox::currentIndexChanged, this, restart);
  connect(&workbench, &Workbench::currentChanged, this, restart);
  connect(&workbench, &Workbench::runStarted, this, [this] { diffs_.clear(); });
  connect(&workbench, &Workbench::stepsChanged, this,
          [this] { isVisible() ? listSteps() : void(); });
  connect(&workbench.document(), &Document::opened, base_, [this] { base_->setCurrentIndex(0); });
  connect(&workbench.selection(), &Selection::changed, this, [this] {
    if (const int marked = markSelection(); marked > 0)
      edit()->scrollTo(marked);
  });
}

void DiffView::listSteps() {
  // The first entry follows the current step. Entry k + 1 is step k.
  QStringList titles{"The previous step"};
  // Of the many steps inside a pass, the first is the one to compare with.
  for (const Step& step :
       workbench().isInside() ? workbench().steps().first(1) : workbench().steps())
    if (step.hasIr)
      titles += titleOf(workbench().plan(), step.index);
  for (int entry = 0; entry < titles.size(); ++entry)
    entry < base_->count() ? base_->setItemText(entry, titles[entry])
                           : base_->addItem(titles[entry]);
  // During a run, the chosen step may be yet to come.
  if (!workbench().isRunning() && base_->currentIndex() >= titles.size())
    base_->setCurrentIndex(0);
  while (!workbench().isRunning() && base_->count() > titles.size())
    base_->removeItem(base_->count() - 1);
  if (!isUpToDate() && base_->currentIndex() > 0 &&
      base_->currentIndex() == workbench().steps().size())
    invalidate();
}

StepIndex DiffView::stepOn(Side side) const {
  const StepIndex step = workbench().current();
  if (side == Side::After)
    return step;
  return base_->currentIndex() > 0 ? StepIndex{base_->currentIndex() - 1}
                                   : std::max(step.previous(), StepIndex{});
}

void DiffView::showEvent(QShowEvent* event) {
  listSteps();
  CodePane::showEvent(event);
}

void DiffView::refresh() {
  const StepIndex base = stepOn(Side::Before);
  const StepIndex step = stepOn(Side::After);
  const auto show = [this](const DiffPtr& diff) {
    showDiff(diff);
    withNextPage([this, diff](StepIndex next, const PagePtr& page) {
      const bool followsStep = base_->currentIndex() == 0;
      if (!followsStep || next.previous() == workbench().current())
        compare(stepOn(followsStep ? Side::After : Side::Before),
                followsStep ? diff->after.page : diff->before.page, next, page,
                [](const DiffPtr&) {});
    });
  };
  if (const DiffPtr* known = diffs_.object({base.value, step.value}))
    return show(*known);
  // The engine can print one while the other is indexed.
  if (workbench().step(base) && workbench().step(base)->hasIr)
    workbench().requestPage(base, wanted(), [](const Result<PagePtr>&) {});
  withPage(step, [=, this](const PagePtr& after) {
    withPage(base, [=, this](const PagePtr& before) {
      printAhead();
      showWaiting("Comparing…");
      compare(base, before, step, after, show);
    });
  });
}

void DiffView::compare(StepIndex base, const PagePtr& before, StepIndex step, const PagePtr& after,
                       const std::function<void(const DiffPtr&)>& use) {
  const std::pair steps(base.value, step.value);
  if (const DiffPtr* known = diffs_.object(steps))
    return use(*known);
  sides_->compare({before, after}, Runs::One, wanted(), [this, steps, use](const DiffPtr& diff) {
    diffs_.insert(steps, new DiffPtr(diff),
                  diff->before.page->listing.text.size() + diff->after.page->listing.text.size());
    use(diff);
  });
}

void DiffView::showDiff(const DiffPtr& diff) {
  const std::optional<int> screenRow =
      selectedRow_ > 0 ? edit()->rowOf(selectedRow_) : std::nullopt;
  const StepIndex step = workbench().current();
  sides_->showDiff(diff,
                   step.value == 0 && base_->currentIndex() == 0 ? "The first step" : "No change");
  title_->setText(titleOf(workbench().plan(), step));
  showContent();
  const int row = markSelection();
  sides_->moveToRow(row > 0 ? row : diff->changeBeside(0, 1), row > 0 ? screenRow : std::nullopt);
}

int DiffView::markSelection() {
  const DiffPtr& diff = sides_->diff();
  if (!diff)
    return 0;
  selectedRow_ = 0;
  for (const Side side : bothSides) {
    const OpFinder& ops = diff->half(side).page->ops;
    const ListedOp* op = ops.find(workbench().selection().chiefAt(stepOn(side)));
    const int row = op ? diff->rowOf(side, op->line) : 0;
    std::vector<int> rows = ops.linesOf(workbench().selection().opsAt(stepOn(side)));
    for (int& line : rows)
      line = diff->rowOf(side, line);
    sides_->editOn(side)->markSelectedLines(rows);
    if (row > 0 && (selectedRow_ == 0 || side == sides_->activeSide()))
      selectedRow_ = row;
  }
  return selectedRow_;
}

} // namespace passlens
