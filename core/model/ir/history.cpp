#include "core/model/ir/history.h"

namespace passlens {

QList<OpId> History::opsAt(StepIndex step) const {
  QList<OpId> ops;
  for (const Relative& relative : relatives)
    if (relative.first <= step && step <= relative.last)
      ops += relative.id;
  return ops;
}

OpId History::representativeAt(StepIndex step) const {
  std::pair best(INT_MIN, OpId::None);
  for (const Relative& relative : relatives)
    if (relative.first <= step && step <= relative.last)
      best = std::max(best, {relative.priority, relative.id});
  return best.second;
}

std::optional<StepIndex> History::lostBy(StepIndex step) const {
  std::optional<StepIndex> first;
  for (const Relative& relative : relatives)
    if (relative.isLost && relative.last < step)
      first = std::min(first.value_or(step), relative.last.next());
  return first;
}

bool History::isTouchedBy(StepIndex step) const {
  return step <= horizon && std::ranges::any_of(relatives, [step](const Relative& relative) {
           return relative.first == step || relative.last.next() == step ||
                  relative.changedIn.contains(step);
         });
}

} // namespace passlens
