#pragma once

#include "core/client/run/executor.h"
#include "core/client/run/session.h"
#include "core/model/math/accuracy.h"

namespace passlens {

/// Sums up the values that reach one math function when a model runs. For atan2 they are y / |x|.
struct MathInputs {
  /// The range covers the finite values, and is unset if there are none.
  std::optional<FloatRange> range;
  qint64 count = 0;
  qint64 nonFinite = 0;
  int ops = 0;
  /// This is the position of the first probed op.
  Position source;
  QStringList notes;
};

/// Returns the step before the first approximate-math, or else the last step that has IR.
StepIndex stepBeforeApproximation(const Session& session);

/// Executes the step before approximation. Probes the function's ops from `source`, or else all.
Task<Result<MathInputs>> probeMathInputs(std::shared_ptr<Session> session, RunSetup setup,
                                         QString function, Position source);

} // namespace passlens
