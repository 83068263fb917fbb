#pragma once

#include "core/client/analysis/execution_results.h"
#include "core/client/run/run_settings.h"

namespace passlens {

/// The profile of a run's step, for the window. It is made once a view asks for it, and is timed in
/// turn with the program that was measured before it.
class Profiler : public QObject {
  Q_OBJECT

public:
  Profiler(Timeline& passes, const RunSettings& settings, const ExecutionResults& results);

  /// Without a step, the last one is profiled.
  void setStep(std::optional<StepIndex> step);
  std::optional<StepIndex> step() const { return step_; }
  /// Gives the next profile something to be compared with, if nothing has been measured yet.
  void compareWith(std::shared_ptr<Session> run);

  /// Starts to measure, unless that is done or under way.
  void request();
  /// Drops the profile, so that the views ask for another.
  void forget();
  void cancel();
  bool isBusy() const { return measuring_.isRunning(); }

  /// Is unset until the measurement is over.
  const std::optional<Profile>& profile() const { return profile_; }

signals:
  /// The profile is there, or is out of date.
  void changed();
  void busyChanged();

private:
  Task<Profile> measure();
  void take(const Profile& profile);

  Timeline& passes_;
  const RunSettings& settings_;
  const ExecutionResults& results_;
  std::optional<StepIndex> step_;
  std::optional<Profile> profile_;
  /// The setup that the profile was started with.
  RunSetup setup_;
  std::shared_ptr<Session> unmeasured_;
  std::optional<TimedProgram> latest_;
  std::optional<TimedProgram> previous_;
  Job measuring_;
};

} // namespace passlens
