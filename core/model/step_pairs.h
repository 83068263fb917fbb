#pragma once

#include "core/model/side.h"
#include "core/model/step.h"

namespace passlens {

/// A row in the comparison of two runs.
struct StepPair {
  /// Where each run stands. One that lacks the row's pass stays at its step of the row before.
  Both<StepIndex> steps;
  Both<bool> hasPass;
  /// Whether the two have the same IR here, once that is known.
  std::optional<bool> isSame;

  bool operator==(const StepPair&) const = default;
};

/// Lines two plans up by the names of their passes, so that other options meet in one row.
QList<StepPair> pairSteps(const Plan& before, const Plan& after);

} // namespace passlens
