#pragma once

#include "core/client/blame.h"

namespace passlens {

/// The executions of one run on one choice of inputs, for the window: what each step gave, whether
/// it agrees with step 0, and the verdict of a blame. One thing is done at a time.
class Trials : public QObject {
  Q_OBJECT

public:
  Trials();

  /// All that was executed is void.
  void follow(std::shared_ptr<Session> session, Limits limits);
  const RunSetup& setup() const { return setup_; }
  /// So is it here.
  void setSetup(const RunSetup& setup);
  /// The functions that could be the entry.
  const QStringList& entries() const { return entries_; }

  /// Executes a step, and then step 0 if it has not been, to judge it by.
  void run(StepIndex step, const Probes& probes = {});
  /// Starts once the run of the passes is over.
  void blame();
  void cancel();
  /// "Executing step 11", or nothing.
  const QString& activity() const { return activity_; }

  /// Null if the step has not been executed.
  const Execution* execution(StepIndex step) const;
  std::optional<Agreement> agreement(StepIndex step) const;
  Tolerance tolerance() const;
  const std::optional<Verdict>& verdict() const { return verdict_; }

signals:
  void setupChanged();
  /// An execution, an agreement, the verdict or the activity.
  void changed();
  void executed(passlens::StepIndex step);
  void blamed(const passlens::Verdict& verdict);

private:
  void forget();
  void startBlame();
  void takeFromBlame();
  void judge(StepIndex step);

  std::shared_ptr<Session> session_;
  Executor executor_;
  RunSetup setup_;
  QStringList entries_;
  std::map<StepIndex, Execution> executions_;
  std::map<StepIndex, Agreement> agreements_;
  std::unique_ptr<Blame> blame_;
  bool waitsToBlame_ = false;
  std::optional<Verdict> verdict_;
  QString activity_;
  Interest listing_;
  Interest judging_;
};

} // namespace passlens
