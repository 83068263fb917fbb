#pragma once

#include "core/client/executor.h"
#include "core/client/session.h"
#include "core/model/accuracy.h"

namespace passlens {

/// What reaches the ops of one math function when a model runs. For atan2 it is y / |x|.
struct MathInputs {
  /// Of the finite ones, if there are any.
  std::optional<FloatRange> range;
  qint64 count = 0;
  qint64 nonFinite = 0;
  int ops = 0;
  /// Of the first op.
  Position source;
  QStringList notes;
};

/// The step before the first approximate-math, or else the last that has IR.
StepIndex stepBeforeApproximation(const Session& session);

/// Executes that step. It probes the function's ops that came from `source`, or else all of them.
void probeMathInputs(const std::shared_ptr<Session>& session, Executor& executor,
                     const RunSetup& setup, const QString& function, Position source,
                     const Wanted& wanted, const Reply<MathInputs>& reply);

} // namespace passlens
