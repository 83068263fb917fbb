#include "widgets/frame/pane.h"

#include "widgets/frame/controls.h"

namespace passlens {

namespace {

/// Returns the nearby steps to print ahead of a click. Small ones print quickly on demand, and huge
/// ones would hold up the engine.
QList<StepIndex> stepsWorthPrinting(const Timeline& timeline) {
  constexpr int fewestOps = 10'000;
  constexpr int mostOps = 250'000;
  constexpr int reach = 20;
  QList<StepIndex> steps;
  if (timeline.source().hasRewriteSteps || !timeline.source().parsesSteps)
    return steps;
  int opsLeft = 1'000'000;
  for (int distance = 1; distance <= reach; ++distance) {
    for (const int direction : {1, -1}) {
      const Step step = timeline.steps().value(timeline.current().value + (direction * distance));
      if (step.hasIr && !step.sharesListing && step.ops >= fewestOps &&
          step.ops <= std::min(mostOps, opsLeft)) {
        steps += step.index;
        opsLeft -= step.ops;
      }
    }
  }
  return steps;
}

} // namespace

Pane::Pane(Timeline& timeline)
    : timeline_(&timeline), content_(new QWidget), message_(messageLabel()) {
  addWidget(message_);
  addWidget(content_);
  patience_.setSingleShot(true);
  patience_.setInterval(200);
  connect(&patience_, &QTimer::timeout, this, [this] { setCurrentWidget(message_); });
  connectTimeline();
}

void Pane::connectTimeline() {
  connect(timeline_, &Timeline::startedOver, this, &Pane::startedOver);
  connect(timeline_, &Timeline::restarted, this, &Pane::restarted);
  connect(timeline_, &Timeline::stepsChanged, this, &Pane::stepsChanged);
  connect(timeline_, &Timeline::currentChanged, this, &Pane::currentStepChanged);
  connect(timeline_, &Timeline::functionChanged, this, &Pane::functionChanged);
  connect(timeline_, &Timeline::functionChanged, this, &Pane::currentStepChanged);
  connect(timeline_, &Timeline::problemsChanged, this, &Pane::problemsChanged);
  connect(timeline_, &Timeline::problemShown, this, &Pane::problemShown);
  connect(&timeline_->selection(), &Selection::picked, this, &Pane::picked);
  connect(&timeline_->selection(), &Selection::changed, this, &Pane::selectionChanged);
}

void Pane::setTimeline(Timeline& timeline) {
  timeline_->disconnect(this);
  timeline_->selection().disconnect(this);
  timeline_ = &timeline;
  connectTimeline();
  for (const auto change : {&Pane::restarted, &Pane::stepsChanged, &Pane::currentStepChanged,
                            &Pane::problemsChanged, &Pane::selectionChanged})
    emit(this->*change)();
}

void Pane::invalidate() {
  refreshing_.cancel();
  printingAhead_.cancel();
  isStale_ = !isVisible() || !timeline_->session();
  if (!isStale_)
    refreshing_.start(refresh());
}

void Pane::showEvent(QShowEvent* event) {
  QStackedWidget::showEvent(event);
  if (isStale_)
    invalidate();
}

void Pane::changeEvent(QEvent* event) {
  QStackedWidget::changeEvent(event);
  // Rows keep the colours that they were made with.
  if (event->type() == QEvent::PaletteChange && std::exchange(theme_, &theme()) != &theme())
    QTimer::singleShot(0, this, &Pane::invalidate);
}

void Pane::showContent() {
  patience_.stop();
  setCurrentWidget(content_);
}

void Pane::showMessage(const QString& text) {
  patience_.stop();
  message_->setText(text);
  setCurrentWidget(message_);
}

void Pane::showWaiting(const QString& text) {
  message_->setText(text);
  if (!patience_.isActive())
    patience_.start();
}

bool Pane::hasIr(StepIndex step) {
  const Step* over = timeline().step(step);
  if (!over && timeline().isRunning())
    showWaiting(timeline().titleOf(step) +
                " is still to come. Earlier steps can be read meanwhile.");
  else if (!over)
    showMessage("The run ended before this step. Press F5 to run it again.");
  else if (over->killedEngine())
    showMessage(over->cause + ".\nThis step has no IR; the steps before it are whole.");
  else if (!over->hasIr)
    showMessage("The file could not be read as MLIR. Problems says why, and Source shows where.");
  return over && over->hasIr;
}

Task<PagePtr> Pane::pageOf(StepIndex step, QString scope) {
  if (!hasIr(step))
    co_return nullptr;
  const QString title = timeline().titleOf(step);
  showWaiting("Printing " + title + "…");
  const Result<PagePtr> page = co_await timeline().page(
      step, timeline().function().isEmpty() ? scope : timeline().function());
  if (!page)
    showMessage(title + " cannot be shown: " + page.error().message + '.');
  co_return page ? *page : nullptr;
}

std::optional<StepIndex> Pane::likelyNext() const {
  // After a rewrite has been printed ahead, the one before it would take another replay.
  if (timeline().source().hasRewriteSteps || timeline().isRunning())
    return std::nullopt;
  const auto next = timeline().shownBeside(timeline().current(), 1);
  return next && timeline().step(*next)->hasIr ? next : std::nullopt;
}

void Pane::printAhead() {
  if (const auto next = likelyNext())
    printingAhead_.start(timeline().page(*next));
}

Task<> Pane::printInTurn(QList<StepIndex> steps) {
  // Steps are printed one at a time, so that a user's request waits for one at most.
  for (const StepIndex step : steps)
    if (!co_await timeline().page(step))
      break;
}

Task<std::pair<StepIndex, PagePtr>> Pane::nextPage() {
  co_await timeline().session()->untilEnded();
  co_await delay(100);
  const std::optional<StepIndex> next = likelyNext();
  Result<PagePtr> page;
  if (next)
    page = co_await timeline().page(*next, timeline().function());
  printingAhead_.start(printInTurn(stepsWorthPrinting(timeline())));
  co_return std::pair(next.value_or(StepIndex()), page ? *page : nullptr);
}

} // namespace passlens
