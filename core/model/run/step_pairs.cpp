#include "core/model/run/step_pairs.h"

#include "core/model/text/common_keys.h"

namespace passlens {

QList<StepPair> pairSteps(const Plan& before, const Plan& after) {
  const auto keysOf = [](const Plan& plan) {
    Keys keys;
    for (const PassSpec& pass : plan)
      keys.push_back(qHash(pass.name));
    return keys;
  };
  QList<StepPair> pairs;
  Both<StepIndex> reached{{-1}, {-1}};
  const auto advance = [&](Both<bool> moves) {
    for (const Side side : bothSides)
      reached[side].value += moves[side] ? 1 : 0;
    pairs += {reached, moves};
  };
  const auto advanceUpTo = [&](qsizetype beforeEnd, qsizetype afterEnd) {
    while (reached.before.next().value < beforeEnd)
      advance({true, false});
    while (reached.after.next().value < afterEnd)
      advance({false, true});
  };
  // The common prefix is paired first, since `commonKeys` may give up on long plans.
  while (reached.before.next().value < std::min(before.size(), after.size()) &&
         before[reached.before.next().value].name == after[reached.after.next().value].name)
    advance({true, true});
  const int start = reached.before.next().value;
  for (const Match match : commonKeys(keysOf(before.sliced(start)), keysOf(after.sliced(start)))) {
    advanceUpTo(start + match.before, start + match.after);
    advance({true, true});
  }
  advanceUpTo(before.size(), after.size());
  return pairs;
}

} // namespace passlens
