#pragma once

#include "core/engine/record/lineage.h"
#include "core/engine/record/snapshot.h"
#include "core/engine/record/step_changes.h"
#include "core/model/finding.h"

#include <functional>
#include <map>

namespace passlens {

/// All that is kept of a run. One thread adds to it, and one other reads it meanwhile.
class Recording {
public:
  Lineage& lineage() { return lineage_; }
  const Lineage& lineage() const { return lineage_; }

  void add(Snapshot snapshot);
  /// Nothing for a step that is still to come.
  std::optional<Snapshot> snapshotOf(StepIndex step) const;
  Snapshot latest() const;
  /// Those of the passes, from the input up to a step, or up to the pass that has been entered.
  std::vector<Snapshot> passesUpTo(StepIndex step) const;
  /// From now on the steps are those inside the next pass, from 0 to `last`.
  void enterPass(std::function<Snapshot(StepIndex)> make, std::map<StepIndex, StepChanges> changes,
                 StepIndex last);
  /// For the thread that reads.
  const StepChanges& changesOf(StepIndex step) const;

  /// What an upgrade of the input could not do. It is set before the first step is added.
  QList<Finding> obstacles;

private:
  Lineage lineage_;
  mutable std::mutex mutex_;
  std::vector<Snapshot> snapshots_;
  mutable std::map<StepIndex, StepChanges> changes_;
  std::function<Snapshot(StepIndex)> makeInside_;
  StepIndex lastInside_;
};

} // namespace passlens
