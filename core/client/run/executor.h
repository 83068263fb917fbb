#pragma once

#include "core/client/process/engine_worker.h"
#include "core/client/run/session.h"

namespace passlens {

/// How to execute any step of a run.
struct RunSetup {
  /// An empty name stands for the default entry function.
  QString entry;
  InputChoice inputs;
  RunSetup jittered() const {
    RunSetup shaken = *this;
    shaken.inputs.isJittered = true;
    return shaken;
  }

  PASSLENS_FIELDS(RunSetup, entry, inputs)
};

/// Executes steps, each in a fresh engine that can be killed without loss.
class Executor : public QObject {
  Q_OBJECT

public:
  /// Starts the engines of the next executions ahead of time.
  void warmUp(const Limits& limits, size_t count = 1);
  /// Executes under the session's limits. A crash or an exceeded limit is the execution's failure.
  Task<Execution> execute(std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
                          Probes probes = {});

signals:
  /// When a rewrite is executed, `step` is the pass that it belongs to.
  void started(passlens::StepIndex step);

private:
  std::deque<std::unique_ptr<EngineWorker>> spares_;
  qint64 spareMegabytes_ = 0;
};

} // namespace passlens
