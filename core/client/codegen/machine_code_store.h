#pragma once

#include "core/client/run/run_settings.h"
#include "core/client/run/timeline.h"

namespace passlens {

/// The machine code of a run's last step, for the window. It is made once a view asks for it.
class MachineCodeStore : public QObject {
  Q_OBJECT

public:
  MachineCodeStore(Timeline& passes, const RunSettings& settings);

  /// Starts to compile, unless that is done or under way.
  void request();
  void cancel();
  bool isBusy() const { return compiling_.isRunning(); }

  /// Is unset until the compilation is over.
  const std::optional<Result<MachineCode>>& code() const { return code_; }
  const QList<UnloweredOp>& unlowered() const { return unlowered_; }
  /// Returns the number of instructions before the latest change to them.
  std::optional<int> earlierInstructions() const { return earlierInstructions_; }

signals:
  /// The code is there, or is out of date.
  void changed();
  void busyChanged();

private:
  void forget();
  Task<Result<MachineCode>> compile();
  void take(const Result<MachineCode>& code);

  Timeline& passes_;
  const RunSettings& settings_;
  std::optional<Result<MachineCode>> code_;
  QList<UnloweredOp> unlowered_;
  QList<InputOp> opsOfRemarks_;
  /// The hash and the length of the latest assembly.
  std::optional<std::pair<size_t, int>> latest_;
  std::optional<int> earlierInstructions_;
  Job compiling_;
};

/// Waits for a run, and returns its last step, or why that cannot be compiled.
Task<Result<StepIndex>> lastStepToCompile(std::shared_ptr<Session> session);

} // namespace passlens
