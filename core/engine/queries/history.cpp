#include "core/engine/queries/history.h"

#include "core/engine/ir/qt_strings.h"

#include <set>

// Derivations are followed only in the order of time. If op A is merged into B in step 9, B stands
// for A from step 9 on, so an op that was derived from B in step 5 is not related to A.

namespace passlens {
namespace {

class HistorySearch {
public:
  HistorySearch(StepIndex horizon, const StepStore& steps) : horizon_(horizon), steps_(steps) {}

  History from(const Pick& pick) {
    const Lineage& lineage = steps_.lineage();
    for (const OpId op : pick.ops.isEmpty() ? toQList(lineage.inputOpsAt(pick.source)) : pick.ops) {
      if (!lineage.knows(op) || lineage.lifetimeOf(op).bornIn > horizon_)
        continue;
      const OpLifetime life = lineage.lifetimeOf(op);
      const StepIndex step = std::clamp(pick.step, life.bornIn, lastStepOf(life));
      followBack(op, step);
      followForward(op, step);
    }
    History history{horizon_};
    for (auto& [id, relative] : relatives_) {
      for (StepIndex step = relative.first.next(); step <= relative.last; step = step.next())
        if (steps_.changesOf(step).changed.contains(id))
          relative.changedIn += step;
      history.relatives += relative;
    }
    for (const auto& [step, from, to] : descents_)
      history.descents += {from, to, step};
    return history;
  }

private:
  StepIndex lastStepOf(const OpLifetime& life) const {
    return std::min(life.goneIn.previous(), horizon_);
  }

  void cover(OpId op, const OpLifetime& life, StepIndex first, StepIndex last) {
    Relative& relative =
        relatives_
            .try_emplace(
                op, Relative{op, opNameOf(life.name), life.source, first, last, {}, life.priority})
            .first->second;
    relative.first = std::min(relative.first, first);
    relative.last = std::max(relative.last, last);
  }

  void followBack(OpId op, StepIndex until) {
    if (!followedBack_.emplace(op, until).second)
      return;
    const OpLifetime life = steps_.lineage().lifetimeOf(op);
    cover(op, life, life.bornIn, until);
    const auto follow = [&](OpId from, StepIndex step) {
      descents_.emplace(step, from, op);
      followBack(from, step.previous());
    };
    for (const OpId parent : life.parents)
      follow(parent, life.bornIn);
    for (StepIndex step = life.bornIn.next(); step <= until; step = step.next())
      for (const auto& merge : llvm::make_range(steps_.changesOf(step).mergedFrom.equal_range(op)))
        follow(merge.second, step);
  }

  void followForward(OpId op, StepIndex since) {
    if (!followedForward_.emplace(op, since).second)
      return;
    const OpLifetime life = steps_.lineage().lifetimeOf(op);
    cover(op, life, since, lastStepOf(life));
    const auto follow = [&](OpId to, StepIndex step) {
      descents_.emplace(step, op, to);
      followForward(to, step);
    };
    bool hasSuccessor = false;
    for (const OpId child : steps_.lineage().childrenOf(op)) {
      const StepIndex born = steps_.lineage().lifetimeOf(child).bornIn;
      hasSuccessor |= born == life.goneIn;
      if (born > since && born <= horizon_)
        follow(child, born);
    }
    if (life.goneIn > horizon_)
      return;
    const StepChanges& changes = steps_.changesOf(life.goneIn);
    if (const auto merge = changes.mergedInto.find(op); merge != changes.mergedInto.end())
      follow(merge->second, life.goneIn);
    else
      relatives_.at(op).isLost = changes.losesTrack && !hasSuccessor;
  }

  StepIndex horizon_;
  const StepStore& steps_;
  std::map<OpId, Relative> relatives_;
  std::set<std::tuple<StepIndex, OpId, OpId>> descents_;
  std::set<std::pair<OpId, StepIndex>> followedBack_;
  std::set<std::pair<OpId, StepIndex>> followedForward_;
};

} // namespace

History historyOf(const Pick& pick, StepIndex horizon, const StepStore& steps) {
  return HistorySearch(horizon, steps).from(pick);
}

} // namespace passlens
