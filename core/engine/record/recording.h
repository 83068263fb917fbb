#pragma once

#include "core/engine/record/lineage.h"
#include "core/engine/record/snapshot.h"
#include "core/engine/record/step_changes.h"
#include "core/model/finding.h"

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
  /// For the thread that reads.
  const StepChanges& changesOf(StepIndex step) const;

  /// What an upgrade of the input could not do. It is set before the first step is added.
  QList<Finding> obstacles;

private:
  Lineage lineage_;
  mutable std::mutex mutex_;
  std::vector<Snapshot> snapshots_;
  mutable std::map<StepIndex, StepChanges> changes_;
};

} // namespace passlens
