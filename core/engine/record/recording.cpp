#include "core/engine/record/recording.h"

namespace passlens {

void Recording::add(Snapshot snapshot) {
  const std::scoped_lock lock(mutex_);
  snapshots_.push_back(std::move(snapshot));
}

std::optional<Snapshot> Recording::snapshotOf(StepIndex step) const {
  const std::scoped_lock lock(mutex_);
  if (step.value < 0 || step.value >= std::ssize(snapshots_))
    return std::nullopt;
  return snapshots_[step.value];
}

const StepChanges& Recording::changesOf(StepIndex step) const {
  const auto [entry, isNew] = changes_.try_emplace(step);
  if (isNew && step.value > 0)
    entry->second =
        changesBetween(snapshotOf(step.previous())->module(), snapshotOf(step)->module());
  return entry->second;
}

} // namespace passlens
