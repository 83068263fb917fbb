#include "widgets/frame/pane.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

namespace passlens {

namespace {

/// The nearest steps that a click might go to. Small ones are printed faster than they are missed,
/// and huge ones would hold up the engine.
QList<StepIndex> stepsWorthPrinting(const Workbench& workbench) {
  constexpr int fewestOps = 10'000;
  constexpr int mostOps = 250'000;
  constexpr int reach = 20;
  QList<StepIndex> steps;
  if (workbench.isInside() || workbench.reading().kind != InputKind::Parsed)
    return steps;
  int opsLeft = 1'000'000;
  for (int distance = 1; distance <= reach; ++distance) {
    for (const int direction : {1, -1}) {
      const Step step = workbench.steps().value(workbench.current().value + (direction * distance));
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

Pane::Pane(Workbench& workbench)
    : workbench_(workbench), content_(new QWidget), message_(messageLabel()) {
  addWidget(message_);
  addWidget(content_);
  patience_.setSingleShot(true);
  patience_.setInterval(200);
  connect(&patience_, &QTimer::timeout, this, [this] { setCurrentWidget(message_); });
  // The other views come first.
  pause_.setSingleShot(true);
  pause_.setInterval(100);
  connect(&pause_, &QTimer::timeout, this,
          [this] { workbench_.isRunning() ? pause_.start() : std::exchange(preparation_, {})(); });
}

void Pane::invalidate() {
  wanted_ = interest_.renew();
  pause_.stop();
  isStale_ = !isVisible() || !workbench_.session();
  if (!isStale_)
    refresh();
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
  const Step* over = workbench_.step(step);
  if (!over && workbench_.isRunning())
    showWaiting(titleOf(workbench_.plan(), step) +
                " is still to come. Earlier steps can be read meanwhile.");
  else if (!over)
    showMessage("The run ended before this step. Press F5 to run it again.");
  else if (over->killedEngine())
    showMessage(over->cause + ".\nThis step has no IR; the steps before it are whole.");
  else if (!over->hasIr)
    showMessage("The file could not be read as MLIR. Problems says why, and Source shows where.");
  return over && over->hasIr;
}

void Pane::withPage(StepIndex step, const std::function<void(const PagePtr&)>& use) {
  if (!hasIr(step))
    return;
  const QString title = titleOf(workbench_.plan(), step);
  showWaiting("Printing " + title + "…");
  workbench_.requestPage(step, wanted_, [this, use, title](const Result<PagePtr>& page) {
    if (page)
      use(*page);
    else
      showMessage(title + " cannot be shown: " + page.error().message + '.');
  });
}

std::optional<StepIndex> Pane::likelyNext() const {
  // Inside a pass, a step ahead would cost a replay for the step back.
  if (workbench_.isInside() || workbench_.isRunning())
    return std::nullopt;
  const auto next = workbench_.shownBeside(workbench_.current(), 1);
  return next && workbench_.step(*next)->hasIr ? next : std::nullopt;
}

void Pane::printAhead() {
  if (const auto next = likelyNext())
    workbench_.requestPage(*next, wanted_, [](const Result<PagePtr>&) {});
}

void Pane::printInTurn(QList<StepIndex> steps) {
  // One at a time, so that what the user asks for waits for one at most.
  if (!steps.isEmpty())
    workbench_.requestPage(steps.first(), wanted_,
                           [this, rest = steps.sliced(1)](const Result<PagePtr>& page) {
                             if (page)
                               printInTurn(rest);
                           });
}

void Pane::withNextPage(const std::function<void(StepIndex, const PagePtr&)>& use) {
  preparation_ = [this, use] {
    if (const auto next = likelyNext())
      workbench_.requestPage(*next, wanted_, [use, next](const Result<PagePtr>& page) {
        if (page)
          use(*next, *page);
      });
    printInTurn(stepsWorthPrinting(workbench_));
  };
  pause_.start();
}

QString titleOf(const Plan& plan, StepIndex step) {
  if (isInsidePass(plan) && (step.value == 0 || step.value == plan.size() - 1))
    return sentence(plan[step.value].name).chopped(1);
  return QString(isInsidePass(plan) ? "Rewrite %1 · %2" : "Step %1 · %2")
      .arg(step.value)
      .arg(plan.value(step.value).name);
}

} // namespace passlens
