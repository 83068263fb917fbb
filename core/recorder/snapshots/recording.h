#pragma once

#include "core/recorder/snapshots/step_store.h"

#include <deque>
#include <map>

namespace passlens {

/// Stores the snapshots and lineage of a run. One thread adds to it while one other reads it. Over
/// a memory budget, the least recently used snapshots are dropped, and are remade on demand.
class Recording final : public StepStore {
public:
  /// Makes the step `to` from the IR of the step `from`, and calls `restamp` on what it makes.
  using Remake =
      std::function<std::optional<Snapshot>(const Snapshot& base, StepIndex from, StepIndex to)>;

  Lineage& lineage() { return lineage_; }
  const Lineage& lineage() const override { return lineage_; }

  /// Sets the memory budget. Call it before the first `add`. By default nothing is dropped.
  void keepWithin(int64_t bytes, Remake remake);
  /// Returns whether a snapshot of this many ops takes a sizeable part of the budget.
  bool isLarge(int64_t ops) const { return ops * bytesPerOp > budget_ / 32; }

  /// Adds the next step. `isBase` says that later steps can be replayed from it, which must hold
  /// for the first step. `textBytes` is the size of its transcript.
  void add(Snapshot snapshot, int ops, bool isBase = true, int64_t textBytes = 0);
  std::optional<Snapshot> snapshotOf(StepIndex step) const override;
  const StepChanges& changesOf(StepIndex step) const override;
  Snapshot latest() const;
  /// See `Snapshot::nextId`.
  int nextIdOf(StepIndex step) const;

  /// Gives the ops the ids that they had in `step`. Returns false if the fingerprints differ.
  bool restamp(mlir::ModuleOp module, uint64_t fingerprint, StepIndex step) const;

private:
  /// The memory that a cloned op takes, as measured on lowered networks.
  static constexpr int64_t bytesPerOp = 250;

  /// The IR of one step, and of those after it that changed nothing.
  struct State {
    StepIndex first;
    /// `snapshot.owner` is null while the state is dropped.
    Snapshot snapshot;
    int64_t bytes = 0;
    bool isBase = true;
    int64_t lastUse = 0;
    /// The ops' ids in walk order. They are saved before the state may be dropped.
    std::vector<OpId> ids;
  };

  State& stateOf(StepIndex step) const { return states_[stateOfStep_[step.value]]; }
  /// Computes the changes and op ids of the new states, so that their IR can be dropped.
  void prepareToDrop();
  /// Drops snapshots to meet the budget, and returns them to be freed outside the lock.
  std::vector<Snapshot> dropOldest(const State* spared) const;

  Lineage lineage_;
  int64_t budget_ = INT64_MAX;
  Remake remake_;
  mutable std::mutex mutex_;
  mutable std::deque<State> states_;
  std::vector<size_t> stateOfStep_;
  mutable int64_t keptBytes_ = 0;
  mutable int64_t uses_ = 0;
  /// The states from this index on may not be dropped yet.
  size_t prepared_ = 0;
  mutable std::map<StepIndex, StepChanges> changes_;
};

} // namespace passlens
