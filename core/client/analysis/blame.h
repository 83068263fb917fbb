#pragma once

#include "core/client/analysis/judge.h"

#include <map>

namespace passlens {

/// Holds the executed steps of one choice of inputs, and whether each agrees with step 0.
struct Evidence {
  std::map<StepIndex, Execution> executions;
  std::map<StepIndex, Agreement> agreements;
};

/// Finds the first step of a finished run whose outputs differ from step 0's, by bisection over the
/// steps that changed the IR. It must outlive its task.
class Blame {
public:
  Blame(std::shared_ptr<Session> session, Executor& executor, RunSetup setup, Tolerance tolerance);

  /// Tries each round of inputs until one shows a difference, and then finds the op and the
  /// rewrite.
  Task<Verdict> findWrongStep();
  /// Tries one round, and only tells whether the last step is the first wrong one.
  Task<Verdict> judgeLastStep();

  /// The inputs and the evidence belong to the current round, or else to the last one.
  const InputChoice& inputs() const { return setup_.inputs; }
  const Evidence& evidence() const { return evidence_; }

  /// Called whenever there is more evidence.
  std::function<void()> onProgress = [] {};

private:
  Task<Verdict> bisect();
  /// `good` is the last candidate that agrees. `bad` is the first that differs, or past the end.
  Verdict verdictBetween(size_t good, size_t bad) const;
  Task<> findOp(Verdict& verdict);
  Task<> findRewrite(Verdict& verdict);

  std::shared_ptr<Session> session_;
  Executor& executor_;
  RunSetup setup_;
  Tolerance tolerance_;
  /// The candidates are step 0 and the steps that changed the IR.
  std::vector<StepIndex> candidates_;
  Evidence evidence_;
  std::optional<Judge> judge_;
};

} // namespace passlens
