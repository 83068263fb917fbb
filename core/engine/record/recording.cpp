#include "core/engine/record/recording.h"

namespace passlens {

void Recording::add(Snapshot snapshot) {
  const std::scoped_lock lock(mutex_);
  snapshots_.push_back(std::move(snapshot));
}

std::optional<Snapshot> Recording::snapshotOf(StepIndex step) const {
  const std::scoped_lock lock(mutex_);
  if (makeInside_)
    return step.value < 0 || step > lastInside_ ? std::nullopt : std::optional(makeInside_(step));
  if (step.value < 0 || step.value >= std::ssize(snapshots_))
    return std::nullopt;
  return snapshots_[step.value];
}

const StepChanges& Recording::changesOf(StepIndex step) const {
  const auto [entry, isNew] = changes_.try_emplace(step);
  if (isNew && step.value > 0 && !makeInside_)
    entry->second =
        changesBetween(snapshotOf(step.previous())->module(), snapshotOf(step)->module());
  return entry->second;
}

Snapshot Recording::latest() const {
  const std::scoped_lock lock(mutex_);
  return snapshots_.back();
}

std::vector<Snapshot> Recording::passesUpTo(StepIndex step) const {
  const std::scoped_lock lock(mutex_);
  return {snapshots_.begin(), makeInside_ ? snapshots_.end() : snapshots_.begin() + step.value + 1};
}

void Recording::enterPass(std::function<Snapshot(StepIndex)> make,
                          std::map<StepIndex, StepChanges> changes, StepIndex last) {
  const std::scoped_lock lock(mutex_);
  makeInside_ = std::move(make);
  changes_ = std::move(changes);
  lastInside_ = last;
}

} // namespace passlens
