#pragma once

#include "core/engine/record/lineage.h"
#include "core/engine/record/snapshot.h"
#include "core/engine/record/step_changes.h"
#include "core/model/finding.h"

#include <deque>
#include <map>

namespace passlens {

/// All that is kept of a run. One thread adds to it, and one other reads it meanwhile. Past a
/// budget, the snapshots that were used longest ago are dropped, and made again for the reader.
class Recording {
public:
  /// Makes the step `to` from the IR of the step `from`, and calls `restamp` on what it makes.
  using Remake =
      std::function<std::optional<Snapshot>(const Snapshot& base, StepIndex from, StepIndex to)>;

  Lineage& lineage() { return lineage_; }
  const Lineage& lineage() const { return lineage_; }

  /// Before the first step is added. Without it, all is kept.
  void keepWithin(qint64 bytes, Remake remake);
  /// Whether so many ops could be a good part of the budget.
  bool isLarge(qint64 ops) const { return ops * bytesPerOp > budget_ / 32; }

  /// `isBase` says that later steps can be made from it, as they must from the first.
  void add(Snapshot snapshot, int ops, bool isBase = true);

  /// Nothing for a step that is still to come, or that came out otherwise when it was made again.
  std::optional<Snapshot> snapshotOf(StepIndex step) const;
  /// The same for the passes, even once one has been entered.
  std::optional<Snapshot> afterPass(StepIndex step) const;
  Snapshot latest() const;
  /// See `Snapshot::nextId`.
  int nextIdOf(StepIndex step) const;

  /// Gives the ops the ids that they had in a step. False if that had another fingerprint.
  bool restamp(mlir::ModuleOp module, quint64 fingerprint, StepIndex step) const;

  /// From now on the steps are those inside the next pass, from 0 to `last`.
  void enterPass(std::function<std::optional<Snapshot>(StepIndex)> make,
                 std::map<StepIndex, StepChanges> changes, StepIndex last);

  const StepChanges& changesOf(StepIndex step) const;

  /// What an upgrade of the input could not do. It is set before the first step is added.
  QList<Finding> obstacles;

private:
  /// Of a clone, as measured on lowered networks.
  static constexpr qint64 bytesPerOp = 250;

  /// The IR of one step, and of those after it that changed nothing.
  struct State {
    StepIndex first;
    /// Its owner is null while it is dropped.
    Snapshot snapshot;
    qint64 bytes = 0;
    bool isBase = true;
    qint64 lastUse = 0;
    /// In the order of a walk. They are set before anything is dropped.
    std::vector<OpId> ids;
  };

  State& stateOf(StepIndex step) const { return states_[stateOfStep_[step.value]]; }
  /// Works out all that will be asked about a step without its IR.
  void prepareToDrop();
  /// Returns what it dropped, to be freed outside the lock.
  std::vector<Snapshot> dropOldest(const State* spared) const;

  Lineage lineage_;
  qint64 budget_ = INT64_MAX;
  Remake remake_;
  mutable std::mutex mutex_;
  mutable std::deque<State> states_;
  std::vector<size_t> stateOfStep_;
  mutable qint64 keptBytes_ = 0;
  mutable qint64 uses_ = 0;
  /// The states from here on may not be dropped yet.
  size_t prepared_ = 0;
  mutable std::map<StepIndex, StepChanges> changes_;
  std::function<std::optional<Snapshot>(StepIndex)> makeInside_;
  StepIndex lastInside_;
};

} // namespace passlens
