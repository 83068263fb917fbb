#include "core/recorder/snapshots/recording.h"

// Steps that share a module are one state. Before a state may be dropped, all that is asked without
// its IR is worked out: its changes, and the ids of its ops. It is made again from
// the nearest base that is still kept, and if its fingerprint agrees its ops get their old ids, so
// the reader cannot tell. Comparing, replaying and freeing IR all happen outside the lock.

namespace passlens {

void Recording::keepWithin(int64_t bytes, Remake remake) {
  budget_ = bytes;
  remake_ = std::move(remake);
}

void Recording::add(Snapshot snapshot, int ops, bool isBase, int64_t textBytes) {
  std::vector<Snapshot> dropped;
  std::unique_lock lock(mutex_);
  if (states_.empty() || states_.back().snapshot.owner != snapshot.owner ||
      states_.back().snapshot.isValid != snapshot.isValid ||
      states_.back().snapshot.nextId != snapshot.nextId) {
    const int64_t bytes = ((snapshot.transcript ? 2 : 1) * bytesPerOp * ops) + textBytes;
    states_.push_back(
        {{static_cast<int>(stateOfStep_.size())}, std::move(snapshot), bytes, isBase, ++uses_});
    keptBytes_ += bytes;
  }
  stateOfStep_.push_back(states_.size() - 1);
  if (keptBytes_ <= budget_)
    return;
  lock.unlock();
  prepareToDrop();
  lock.lock();
  prepared_ = states_.size();
  dropped = dropOldest(nullptr);
}

void Recording::prepareToDrop() {
  // Only this thread adds states, and the last prepared state is never dropped.
  for (size_t index = prepared_; index < states_.size(); ++index) {
    State& state = states_[index];
    changesOf(state.first);
    std::vector<OpId> ids;
    state.snapshot.module()->walk([&](mlir::Operation* op) { ids.push_back(Lineage::idOf(op)); });
    const std::scoped_lock lock(mutex_);
    state.ids = std::move(ids);
  }
}

std::vector<Snapshot> Recording::dropOldest(const State* spared) const {
  std::vector<Snapshot> dropped;
  while (keptBytes_ > budget_) {
    State* oldest = nullptr;
    for (size_t index = 1; index + 1 < prepared_; ++index)
      if (State& state = states_[index];
          state.snapshot.owner && &state != spared && (!oldest || state.lastUse < oldest->lastUse))
        oldest = &state;
    if (!oldest)
      break;
    dropped.push_back(oldest->snapshot);
    oldest->snapshot.owner.reset();
    oldest->snapshot.transcript.reset();
    keptBytes_ -= oldest->bytes;
  }
  return dropped;
}

std::optional<Snapshot> Recording::snapshotOf(StepIndex step) const {
  std::vector<Snapshot> dropped;
  std::unique_lock lock(mutex_);
  if (step.value < 0 || step.value >= std::ssize(stateOfStep_))
    return std::nullopt;
  State& state = stateOf(step);
  state.lastUse = ++uses_;
  if (state.snapshot.owner)
    return state.snapshot;

  size_t baseIndex = stateOfStep_[step.value];
  while (!states_[baseIndex].snapshot.owner || !states_[baseIndex].isBase)
    --baseIndex;
  const Snapshot base = states_[baseIndex].snapshot;
  const StepIndex from = states_[baseIndex].first;
  lock.unlock();
  const std::optional<Snapshot> again = remake_(base, from, state.first);
  if (!again)
    return std::nullopt;
  lock.lock();
  state.snapshot.owner = again->owner;
  state.snapshot.transcript = again->transcript;
  state.isBase = true;
  keptBytes_ += state.bytes;
  dropped = dropOldest(&state);
  return state.snapshot;
}

bool Recording::restamp(mlir::ModuleOp module, uint64_t fingerprint, StepIndex step) const {
  std::unique_lock lock(mutex_);
  const State& state = stateOf(step);
  lock.unlock();
  if (fingerprint != state.snapshot.fingerprint)
    return false;
  auto id = state.ids.begin();
  module->walk([&](mlir::Operation* op) { stampAs(op, *id++); });
  return true;
}

const StepChanges& Recording::changesOf(StepIndex step) const {
  std::unique_lock lock(mutex_);
  if (const auto known = changes_.find(step); known != changes_.end())
    return known->second;
  StepChanges changes;
  if (step.value > 0 && stateOf(step).first == step) {
    // Neither snapshot is dropped before the changes between them are known.
    const Snapshot before = stateOf(step.previous()).snapshot;
    const Snapshot after = stateOf(step).snapshot;
    lock.unlock();
    changes = changesBetween(before.module(), after.module());
    lock.lock();
  }
  return changes_.try_emplace(step, std::move(changes)).first->second;
}

Snapshot Recording::latest() const {
  const std::scoped_lock lock(mutex_);
  return states_.back().snapshot;
}

int Recording::nextIdOf(StepIndex step) const {
  const std::scoped_lock lock(mutex_);
  return stateOf(step).snapshot.nextId;
}

} // namespace passlens
