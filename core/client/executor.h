#pragma once

#include "core/client/session.h"

namespace passlens {

/// How to execute any step of a run.
struct RunSetup {
  /// Empty for the default.
  QString entry;
  InputChoice inputs;
  RunSetup jittered() const {
    RunSetup shaken = *this;
    shaken.inputs.isJittered = true;
    return shaken;
  }

  PASSLENS_FIELDS(RunSetup, entry, inputs)
};

/// Executes steps, one at a time, each in a fresh engine that can be killed without loss.
class Executor : public QObject {
  Q_OBJECT

public:
  using Done = std::function<void(const Execution&)>;

  explicit Executor(Limits limits = {});

  void setLimits(Limits limits) { limits_ = limits; }
  /// Starts the next execution's engine ahead of time.
  void warmUp();
  /// Cancels the one before. A crash, or a limit, is a failure of the execution.
  void execute(const std::shared_ptr<Session>& session, StepIndex step, const RunSetup& setup,
               const Probes& probes, const Done& done);
  /// `done` is not called.
  void cancel();

signals:
  void started(passlens::StepIndex step);

private:
  void finish(const Done& done, const Execution& execution);

  Limits limits_;
  EngineProcess::Handle spare_;
  EngineProcess::Handle engine_;
  Interest asking_;
  QTimer clock_;
};

} // namespace passlens
