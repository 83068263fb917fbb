#pragma once

#include "core/model/common/side.h"
#include "core/model/run/step.h"

namespace passlens {

/// A row in the comparison of two runs.
struct StepPair {
  /// The step of each run. A run that lacks the row's pass keeps its step from the row before.
  Both<StepIndex> steps;
  Both<bool> hasPass;
  /// Whether the two runs have the same IR here, once that is known.
  std::optional<bool> isSame;
  /// Only this op is compared, if the pass ran on one.
  QString scope;

  bool operator==(const StepPair&) const = default;
};

/// Aligns two plans by pass name, so that passes which differ only in options share a row. The
/// passes on each scope are aligned by themselves, since threads dump them in any order.
QList<StepPair> pairSteps(const Plan& before, const Plan& after);

} // namespace passlens
