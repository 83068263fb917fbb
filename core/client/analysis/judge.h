#pragma once

#include "core/client/run/executor.h"
#include "core/model/execution/verdict.h"

namespace passlens {

struct Judgement {
  Agreement agreement = Agreement::Unknown;
  std::optional<Mismatch> mismatch;
};

/// Returns why an execution cannot be compared with another, or nullopt if it can.
std::optional<Error> flawOf(const Execution& execution);

/// Decides whether an execution agrees with that of a reference step. Run, Find wrong step, reduce
/// and compare all ask this one judge, so they cannot contradict each other.
class Judge {
public:
  /// `reference` is what `step` of the session gave for `setup`.
  Judge(Executor& executor, std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
        Tolerance tolerance, Execution reference);

  /// Returns the tolerance, adjusted to the coarsest float type of the reference.
  const Tolerance& tolerance() const { return tolerance_; }
  /// The first time that a difference may be rounding, it executes the reference again on jittered
  /// inputs, to learn how much rounding can matter.
  Task<Judgement> judge(Execution observed);

private:
  Task<std::optional<Mismatch>> mismatchIn(Execution observed);

  Executor& executor_;
  std::shared_ptr<Session> session_;
  StepIndex step_;
  RunSetup setup_;
  Tolerance tolerance_;
  Execution reference_;
  std::optional<Execution> jittered_;
};

} // namespace passlens
