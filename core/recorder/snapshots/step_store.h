#pragma once

#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/snapshots/snapshot.h"
#include "core/recorder/snapshots/step_changes.h"

namespace passlens {

/// The IR of a sequence of steps, which may be passes or rewrites. Queries read only this.
class StepStore {
public:
  virtual ~StepStore() = default;

  virtual const Lineage& lineage() const = 0;
  /// Returns nothing for a step that is still to come, or whose replay gave other IR.
  virtual std::optional<Snapshot> snapshotOf(StepIndex step) const = 0;
  virtual const StepChanges& changesOf(StepIndex step) const = 0;
};

} // namespace passlens
