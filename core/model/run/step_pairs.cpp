#include "core/model/run/step_pairs.h"

#include "core/model/text/common_keys.h"

#include <map>
#include <set>

namespace passlens {

namespace {

QList<StepPair> pairInOrder(const Plan& before, const Plan& after) {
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

/// The steps of a plan on each scope.
using Lanes = std::map<QString, std::vector<int>>;

/// A run without scopes has one step for a pass on all functions, which is a lane for any scope.
const QString anyScope = "*";

Lanes lanesOf(const Plan& plan, const Plan& other) {
  const auto hasScopes = [](const Plan& one) {
    return !std::ranges::all_of(one, &QString::isEmpty, &PassSpec::scope);
  };
  const bool sharesSteps = !hasScopes(plan) && hasScopes(other);
  Lanes lanes;
  for (int index = 0; index < plan.size(); ++index)
    lanes[sharesSteps && !plan[index].nesting.isEmpty() ? anyScope : plan[index].scope].push_back(
        index);
  return lanes;
}

QList<StepPair> pairLane(const Both<const Plan*>& plans, Both<Lanes>& lanes, const QString& scope) {
  Both<bool> isShared;
  Both<Plan> passes;
  for (const Side side : bothSides) {
    isShared[side] = !scope.isEmpty() && lanes[side].contains(anyScope);
    for (const int index : lanes[side][isShared[side] ? anyScope : scope])
      passes[side] += plans[side]->at(index);
  }
  QList<StepPair> pairs = pairInOrder(passes.before, passes.after);
  pairs.removeIf([&](const StepPair& pair) {
    return (isShared.before && !pair.hasPass.after) || (isShared.after && !pair.hasPass.before);
  });
  for (StepPair& pair : pairs) {
    pair.scope = scope;
    for (const Side side : bothSides)
      if (pair.hasPass[side])
        pair.steps[side] = {lanes[side][isShared[side] ? anyScope : scope][pair.steps[side].value]};
  }
  return pairs;
}

/// Gives each row that lacks a pass on one side the step of the row before.
void carryOver(QList<StepPair>& pairs, Side side) {
  StepIndex latest;
  for (StepPair& pair : pairs)
    latest = pair.steps[side] = pair.hasPass[side] ? pair.steps[side] : latest;
}

} // namespace

QList<StepPair> pairSteps(const Plan& before, const Plan& after) {
  Both<Lanes> lanes{lanesOf(before, after), lanesOf(after, before)};
  std::set<QString> scopes;
  for (const Side side : bothSides)
    for (const auto& [scope, steps] : lanes[side])
      scopes.insert(scope);
  scopes.erase(anyScope);
  QList<StepPair> pairs;
  for (const QString& scope : scopes)
    pairs += pairLane({&before, &after}, lanes, scope);

  // The rows go in B's order, and one that only A has follows the row before it in A.
  std::ranges::stable_sort(pairs, {}, [](const StepPair& pair) {
    return pair.hasPass.before ? pair.steps.before.value : INT_MAX;
  });
  carryOver(pairs, Side::After);
  std::ranges::stable_sort(pairs, {}, [](const StepPair& pair) {
    return std::pair(pair.steps.after, !pair.hasPass.after);
  });
  carryOver(pairs, Side::Before);
  return pairs;
}

} // namespace passlens
