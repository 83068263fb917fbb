#pragma once

// One tolerance cannot serve a whole program, and bounds that are carried through a whole network
// grow useless. So there are two stages. A cheap, tight comparison of what the caller sees raises a
// suspicion. Then the interpreter executes the earlier step with the later step's values as guides,
// and holds each op to its own bound.

#include "core/client/run/executor.h"
#include "core/model/execution/sweeps.h"
#include "core/model/execution/verdict.h"

namespace passlens {

struct Judgement {
  Agreement agreement = Agreement::Unknown;
  std::optional<Mismatch> mismatch;
  /// Says why the step could not be compared at all.
  std::optional<Error> reason;
  /// If no number was compared, the agreement is unknown although nothing differs.
  qint64 compared = 0;
  /// Describes the bound that decided.
  QString tolerance;
  /// A suspicion is a mismatch that rounding may explain. It decides nothing.
  bool isSuspicion = false;
};

/// Says why no number of an execution could be compared.
Error nothingToCompareIn(const Execution& execution);

/// Returns why an execution cannot be compared with another, or nullopt if it can.
std::optional<Error> flawOf(const Execution& execution);

/// Decides whether an execution agrees with that of a reference step. Run, Find wrong step, reduce
/// and compare all ask this one judge, so they cannot contradict each other.
class Judge {
public:
  /// `reference` is what `step` of the session gave for `setup`.
  Judge(Executor& executor, std::shared_ptr<Session> session, StepIndex step, RunSetup setup,
        Execution reference);

  /// Makes a later step that agrees the reference. What was undefined stays so.
  void moveTo(StepIndex step, Execution execution);

  /// The first stage, which may give a suspicion.
  Task<Judgement> screen(Execution observed);
  /// Both stages. `step` belongs to the judge's session, or to one that has entered its next pass.
  Task<Judgement> judge(std::shared_ptr<Session> session, StepIndex step, Execution observed);
  /// For values that no lineage ties to the reference. `why` says so, after "because".
  Task<Judgement> judgeByTypes(Execution observed, QString why);
  /// Holds the reference itself to the setup's expected outputs.
  Task<Judgement> judgeExpected();

  /// Sweeps the reference and a later step. The last answer is kept.
  Task<std::shared_ptr<const Sweeps>> sweep(std::shared_ptr<Session> session, StepIndex step);

private:
  Task<Judgement> judgeByBounds(std::shared_ptr<Session> session, StepIndex step,
                                Execution observed);
  Criterion criterionOf(Criterion::Basis basis) const;
  Task<Judgement> compare(const Execution& expected, const Execution& observed,
                          Criterion::Basis basis, QString bound);

  Executor& executor_;
  std::shared_ptr<Session> session_;
  StepIndex step_;
  RunSetup setup_;
  Execution reference_;
  /// Only the interpreter knows that the first reference is defined.
  bool isKnownDefined_;
  bool hasTriedInterpreter_ = false;
  /// Whether the first reference gives the same when it is executed again.
  std::optional<bool> isRepeatable_;
  std::optional<Execution> jittered_;
  /// Many rewrites give the same wrong values, which need to be judged only once.
  std::optional<std::pair<Execution, Judgement>> rejected_;
  std::tuple<std::weak_ptr<Session>, StepIndex, std::shared_ptr<const Sweeps>> swept_;
};

} // namespace passlens
