#pragma once

#include "core/client/process/engine_worker.h"
#include "core/client/run/session.h"
#include "core/model/tensor/comparison.h"

#include <cmath>
#include <deque>

namespace passlens {

/// How to execute any step of a run, and what to hold it to.
struct RunSetup {
  /// An empty name stands for the default entry function.
  QString entry;
  InputChoice inputs;
  /// The outputs that a framework gives for the given inputs, if the user has them.
  QList<GivenInput> expected;
  Tolerance tolerance;
  /// The words of the user's command that judges IR in place of an execution. No file stores it.
  QStringList test;

  RunSetup jittered() const {
    RunSetup shaken = *this;
    shaken.inputs.isJittered = true;
    return shaken;
  }

  PASSLENS_FIELDS(RunSetup, entry, inputs, expected, tolerance, test)
};

/// Executes steps in engines that can be killed without loss. One that has run compiled code is
/// never used again.
class Executor : public QObject {
  Q_OBJECT

public:
  /// Limits the time of an execution further than its session does.
  double mostSeconds = HUGE_VAL;

  /// Starts the engines of the next executions ahead of time.
  void warmUp(const Limits& limits, size_t count = 1);
  /// Executes under the session's limits. A crash or an exceeded limit is the execution's failure.
  Task<Execution> execute(std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
                          Probes probes = {}, Runner runner = Runner::Any);

signals:
  /// When a rewrite is executed, `step` is the pass that it belongs to.
  void started(passlens::StepIndex step);

private:
  std::deque<std::unique_ptr<EngineWorker>> spares_;
  Limits spareLimits_;
};

} // namespace passlens
