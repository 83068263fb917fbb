#pragma once

#include "core/client/analysis/blame.h"
#include "core/client/run/timeline.h"
#include "core/model/execution/statistics.h"

namespace passlens {

/// The executions of one run on one choice of inputs, for the window: what each step gave, whether
/// it agrees with step 0, and the verdict of a blame. One thing is done at a time.
class ExecutionResults : public QObject {
  Q_OBJECT

public:
  /// A new run of the timeline discards all results.
  explicit ExecutionResults(Timeline& passes);

  const RunSetup& setup() const { return setup_; }
  /// A different setup discards all results.
  void setSetup(const RunSetup& setup);
  /// Lists the functions that could be the entry point.
  const QStringList& entries() const { return entries_; }
  /// Returns the arguments and results of the function to execute.
  Task<Result<Signature>> signature() const;

  /// Executes a step and compares it with step 0, which is executed too if it has not been.
  void run(StepIndex step, const Probes& probes = {});
  /// Sums up every tensor of a step, with its error against another step.
  void measure(StepIndex step, StepIndex against);
  /// The search starts once the run of the passes is over. With the words of a `test` command, that
  /// judges the steps.
  void findWrongStep(const QStringList& test = {});
  void cancel();
  /// Returns a text such as "Executing step 11", or an empty one while idle.
  const QString& activity() const { return activity_; }

  /// Returns null if the step has not been executed.
  const Execution* execution(StepIndex step) const;
  /// Returns null if the step has not been judged.
  const Judgement* judgement(StepIndex step) const;
  std::optional<Agreement> agreement(StepIndex step) const;
  /// Returns what values are held to that the judge has not seen, such as probed ones.
  Criterion criterion() const;

  struct Measurement {
    StepIndex against;
    QList<TensorStatistics> tensors;
    std::optional<Error> failure;
  };
  /// Returns null if the step has not been measured.
  const Measurement* measurement(StepIndex step) const;
  const std::optional<Verdict>& verdict() const { return verdict_; }
  /// Without a blame, this is the verdict on the earliest executed step that differs, if any does.
  std::optional<Verdict> verdictSoFar() const;

signals:
  void setupChanged();
  /// An execution, an agreement, the verdict or the activity has changed.
  void changed();
  void executed(passlens::StepIndex step);
  void measured(passlens::StepIndex step);
  void blamed(const passlens::Verdict& verdict);

private:
  void forget();
  void setActivity(const QString& activity);
  Task<> executeAndJudge(StepIndex step, Probes probes);
  Task<> sweepAndSumUp(StepIndex step, StepIndex against);
  Task<Verdict> blameOnceEnded();

  Timeline& passes_;
  Executor executor_;
  RunSetup setup_;
  /// An entry that blame has chosen does not keep the next blame from judging every function.
  bool isEntryOfBlame_ = false;
  QStringList entries_;
  Evidence evidence_;
  std::map<StepIndex, Measurement> measurements_;
  std::optional<Verdict> verdict_;
  QString activity_;
  Job listingEntries_;
  Job executing_;
};

} // namespace passlens
