#pragma once

#include "core/client/executor.h"
#include "core/model/step_pairs.h"
#include "core/model/verdict.h"

namespace passlens {

/// What the last steps of two runs give for the same inputs.
struct ResultComparison {
  Agreement agreement = Agreement::Unknown;
  /// The first run's result is the expected one.
  std::optional<Mismatch> mismatch;
  /// Why it is unknown.
  std::optional<Error> reason;
  Both<double> milliseconds;
  InputChoice inputs;

  QString description() const;
};

/// "A" or "B".
QString nameOf(Side side);

/// Two runs on one input, step beside step. Destroying it cancels its work.
class RunComparison : public QObject {
  Q_OBJECT

public:
  /// The runs may still be going on.
  explicit RunComparison(Both<std::shared_ptr<Session>> sessions);

  const std::shared_ptr<Session>& session(Side side) const { return sessions_[side]; }
  /// Whether both runs are over, and every pair has been judged.
  bool isComplete() const { return isComplete_; }
  /// Why the runs cannot be compared.
  const std::optional<Error>& failure() const { return failure_; }

  const QList<StepPair>& pairs() const { return pairs_; }
  const Step& stepOf(const StepPair& pair, Side side) const;
  const PassSpec& passOf(const StepPair& pair, Side side) const;
  /// An index into `pairs`.
  std::optional<int> firstDifference() const;
  /// Of the passes.
  double milliseconds(Side side) const;
  /// Where the runs first differ and how they end, in two sentences.
  QString description() const;

  /// Executes the last step of each. The runs must be over.
  void execute(const RunSetup& setup, const Tolerance& tolerance);
  void cancelExecution();
  bool isExecuting() const { return isExecuting_; }
  const std::optional<ResultComparison>& results() const { return results_; }

signals:
  void completed();
  /// An execution has started, ended or been cancelled.
  void resultsChanged();

private:
  void pairUp();
  void judgeFrom(qsizetype row);
  void complete(std::optional<Error> failure);
  void executeLast(Side side, const RunSetup& setup, const Executor::Done& done);
  void judgeResults(const Both<Execution>& executions, const RunSetup& setup, Tolerance tolerance,
                    const std::optional<Execution>& jittered);
  void setResults(std::optional<ResultComparison> results);

  Both<std::shared_ptr<Session>> sessions_;
  QList<StepPair> pairs_;
  bool isComplete_ = false;
  std::optional<Error> failure_;
  Interest judging_;
  Executor executor_;
  Interest executing_;
  bool isExecuting_ = false;
  std::optional<ResultComparison> results_;
};

} // namespace passlens
