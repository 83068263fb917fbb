#include "core/client/run/run_to.h"

namespace passlens {
namespace {

std::optional<int> nearestOf(const QList<int>& sorted, int from, int direction) {
  const auto after = std::ranges::upper_bound(sorted, direction > 0 ? from : from - 1);
  if (direction > 0)
    return after == sorted.end() ? std::nullopt : std::optional(*after);
  return after == sorted.begin() ? std::nullopt : std::optional(*std::prev(after));
}

bool runThroughPasses(TimelineStack& timelines, const Breakpoint& breakpoint, StepIndex first,
                      int direction) {
  const QList<Step>& steps = timelines.passes().steps();
  const History& history = timelines.passes().selection().history();
  StepIndex step = first;
  const auto isInRun = [&] { return step.value > 0 && step.value < steps.size(); };
  while (isInRun() && !breakpoint.isMetBy(steps[step.value - 1], steps[step.value], history))
    step.value += direction;
  if (!isInRun())
    return false;
  if (!timelines.canEnter(step) ||
      (steps[step.value].patterns.isEmpty() && !steps[step.value].work))
    timelines.passes().goTo(step);
  else
    timelines.enter(step, [breakpoint, direction,
                           selected = history.opsAt(step.previous())](const RewriteList& list) {
      const auto index =
          nearestOf(breakpoint.rewritesIn(list, selected), direction > 0 ? 0 : INT_MAX, direction);
      return index ? std::optional(StepIndex{*index}) : std::nullopt;
    });
  return true;
}

} // namespace

bool runTo(TimelineStack& timelines, const Breakpoint& breakpoint, int direction) {
  StepIndex first{timelines.passes().current().value + direction};
  if (Timeline& inside = timelines.rewrites(); timelines.isInsidePass()) {
    const QList<int> rewrites =
        breakpoint.rewritesIn(inside.session()->rewrites(), inside.selection().opsAt({}));
    if (const auto index = nearestOf(rewrites, inside.current().value, direction)) {
      inside.goTo({*index});
      return true;
    }
  } else if (direction < 0 && breakpoint.kind == Breakpoint::Kind::Pattern) {
    // A step is the end of its pass, so going backward meets that pass's rewrites first.
    first = timelines.passes().current();
  }
  return runThroughPasses(timelines, breakpoint, first, direction);
}

} // namespace passlens
