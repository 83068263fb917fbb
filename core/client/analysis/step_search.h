#pragma once

#include "core/client/analysis/judge.h"

#include <map>

namespace passlens {

/// Holds the executed steps of one choice of inputs, and whether each agrees with step 0.
struct Evidence {
  std::map<StepIndex, Execution> executions;
  std::map<StepIndex, Judgement> judgements;
};

/// Finds the first step that does not refine step 0, for one function and one choice of inputs. It
/// must outlive its task.
class StepSearch {
public:
  /// `candidates` are step 0 and later steps that changed the IR.
  StepSearch(std::shared_ptr<Session> session, Executor& executor, RunSetup setup,
             std::vector<StepIndex> candidates);

  /// Takes executions of the same setup, which then need not be repeated.
  void reuse(std::map<StepIndex, Execution> executions) { evidence_.executions.merge(executions); }
  /// `runner` executes step 0. A thorough search judges every step that is cheap to interpret,
  /// since a later pass can hide a fault. Otherwise a last step that agrees ends it.
  Task<Verdict> run(Runner runner, bool isThorough);

  const RunSetup& setup() const { return setup_; }
  const Evidence& evidence() const { return evidence_; }
  /// After a difference, the judge's reference is the last step that agrees.
  Judge& judge() { return *judge_; }

  /// Called whenever there is more evidence.
  std::function<void()> onProgress = [] {};

private:
  Task<> screenStep(size_t index, Runner runner);
  /// Bisects until no step between `good_` and `bad_` is left to try.
  Task<> narrow();
  /// Holds `bad_` against `good_` in full. Returns true if it is not to blame after all.
  Task<bool> clearSuspicion();
  void note(size_t index, const Judgement& judgement);
  Verdict verdict() const;

  std::shared_ptr<Session> session_;
  Executor& executor_;
  RunSetup setup_;
  std::vector<StepIndex> candidates_;
  Evidence evidence_;
  std::optional<Judge> judge_;

  /// Whether the steps so far were quick to interpret.
  bool isCheap_ = false;
  /// These index the candidates. `bad_` is past the end while no step differs.
  size_t good_ = 0;
  size_t bad_ = 0;
  /// Holds the steps that differ, or seem to. They are evidence only once that is certain.
  std::map<size_t, Judgement> differing_;
  std::map<size_t, Error> obstacles_;
  /// Describes the loosest bound that a step has needed.
  QString tolerance_;
};

/// Returns step 0 and the steps that changed the IR, up to `last`.
std::vector<StepIndex> candidatesOf(const Session& session, StepIndex last = {INT_MAX});

} // namespace passlens
