#include "core/client/run_to.h"

namespace passlens {
namespace {

std::optional<int> nearestOf(const QList<int>& sorted, int from, int direction) {
  const auto after = std::ranges::upper_bound(sorted, direction > 0 ? from : from - 1);
  if (direction > 0)
    return after == sorted.end() ? std::nullopt : std::optional(*after);
  return after == sorted.begin() ? std::nullopt : std::optional(*std::prev(after));
}

void runThroughPasses(Workbench& bench, const Breakpoint& breakpoint, StepIndex first,
                      int direction, const std::function<void()>& missed) {
  const QList<Step>& steps = bench.passSteps();
  const History& history = bench.passHistory();
  for (StepIndex step = first; step.value > 0 && step.value < steps.size();
       step.value += direction) {
    if (!breakpoint.isMetBy(steps[step.value - 1], steps[step.value], history))
      continue;
    if (!bench.canEnter(step) || (steps[step.value].patterns.isEmpty() && !steps[step.value].work))
      return bench.goToPass(step);
    const QList<OpId> selected = history.opsAt(step.previous());
    return bench.enter(step, [breakpoint, selected, direction](const RewriteList& list) {
      const auto index =
          nearestOf(breakpoint.rewritesIn(list, selected), direction > 0 ? 0 : INT_MAX, direction);
      return index ? std::optional(StepIndex{*index}) : std::nullopt;
    });
  }
  missed();
}

} // namespace

void runTo(Workbench& workbench, const Breakpoint& breakpoint, int direction,
           const std::function<void()>& missed) {
  StepIndex first{workbench.currentPass().value + direction};
  if (workbench.isInside()) {
    const QList<int> rewrites =
        breakpoint.rewritesIn(workbench.session()->rewrites(), workbench.selection().opsAt({}));
    if (const auto index = nearestOf(rewrites, workbench.current().value, direction))
      return workbench.goTo({*index});
  } else if (direction < 0 && breakpoint.kind == Breakpoint::Kind::Pattern) {
    // A step is the end of its pass, whose rewrites lie behind.
    first = workbench.currentPass();
  }
  runThroughPasses(workbench, breakpoint, first, direction, missed);
}

} // namespace passlens
