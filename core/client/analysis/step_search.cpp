#include "core/client/analysis/step_search.h"

namespace passlens {
namespace {

/// Past this, the JIT is quicker than the interpreter, and lowering only adds to the work.
constexpr double mostMillisecondsOfCheapStep = 100;

Verdict unknownAt(StepIndex step, const Error& reason, Subject culprit = {}) {
  return {.agreement = Agreement::Unknown, .step = step, .reason = reason, .culprit = culprit};
}

} // namespace

std::vector<StepIndex> candidatesOf(const Session& session, StepIndex last) {
  std::vector<StepIndex> candidates;
  for (const Step& step : session.steps())
    // A step with another base has the changes of the dumps that were shown alone before it.
    if (const bool bringsChange = step.changed || step.base;
        step.index.value == 0 ||
        (bringsChange && !step.doubts.isAlone && !step.stopsRun() && step.index <= last))
      candidates.push_back(step.index);
  return candidates;
}

StepSearch::StepSearch(std::shared_ptr<Session> session, Executor& executor, RunSetup setup,
                       std::vector<StepIndex> candidates)
    : session_(std::move(session)), executor_(executor), setup_(std::move(setup)),
      candidates_(std::move(candidates)), bad_(candidates_.size()) {}

Task<Verdict> StepSearch::run(Runner runner, bool isThorough) {
  if (!evidence_.executions.contains({})) {
    const Execution first = co_await executor_.execute(session_, {}, setup_, {}, runner);
    evidence_.executions[{}] = first;
  }
  const Execution reference = evidence_.executions[{}];
  judge_.emplace(executor_, session_, StepIndex(), setup_, reference);
  Judgement own{.reason = flawOf(reference)};
  if (!own.reason)
    own =
        co_await (setup_.expected.isEmpty() ? judge_->screen(reference) : judge_->judgeExpected());
  evidence_.judgements[{}] = own;
  tolerance_ = own.tolerance;
  onProgress();

  Verdict result{.agreement = own.agreement,
                 .tolerance = own.tolerance,
                 .reason = own.reason,
                 .mismatch = own.mismatch,
                 .culprit = reference.culprit};
  if (!own.reason && !own.mismatch) {
    isCheap_ = reference.isInterpreted() && reference.milliseconds < mostMillisecondsOfCheapStep;
    do {
      for (size_t index = good_ + 1; isThorough && isCheap_ && index < bad_; ++index)
        co_await screenStep(index, Runner::Interpreter);
      co_await narrow();
    } while (co_await clearSuspicion());
    result = verdict();
  }
  result.entry = reference.signature.entry;
  result.inputs = setup_.inputs;
  result.arguments = reference.arguments;
  result.compared = evidence_.judgements[candidates_[good_]].compared;
  result.jitReason = reference.jitReason;
  result.notes = reference.notes;
  if (!own.reason && !reference.isInterpreted())
    result.notes +=
        "Step 0 ran in the JIT, which does not see poison or unwritten memory, because " +
        reference.jitReason + '.';
  co_return result;
}

Task<> StepSearch::narrow() {
  while (true) {
    std::vector<size_t> untried;
    for (size_t index = good_ + 1; index < bad_; ++index)
      if (!obstacles_.contains(index))
        untried.push_back(index);
    if (untried.empty())
      co_return;
    co_await screenStep(differing_.empty() ? untried.back() : untried[(untried.size() - 1) / 2],
                        isCheap_ ? Runner::Any : Runner::Jit);
  }
}

Task<> StepSearch::screenStep(size_t index, Runner runner) {
  const StepIndex step = candidates_[index];
  if (!evidence_.executions.contains(step)) {
    const Execution execution = co_await executor_.execute(session_, step, setup_, {}, runner);
    isCheap_ &= !execution.isHeavy && (!execution.isInterpreted() ||
                                       execution.milliseconds < mostMillisecondsOfCheapStep);
    if (runner == Runner::Interpreter && !execution.isInterpreted())
      co_return;
    evidence_.executions[step] = execution;
  }
  const Judgement judgement = co_await judge_->screen(evidence_.executions[step]);
  note(index, judgement);
}

void StepSearch::note(size_t index, const Judgement& judgement) {
  if (judgement.reason) {
    obstacles_[index] = *judgement.reason;
  } else if (judgement.mismatch) {
    bad_ = index;
    differing_[index] = judgement;
  } else {
    good_ = index;
  }
  if (!judgement.mismatch)
    evidence_.judgements[candidates_[index]] = judgement;
  onProgress();
}

Task<bool> StepSearch::clearSuspicion() {
  if (differing_.empty())
    co_return false;
  const StepIndex step = candidates_[bad_];
  judge_->moveTo(candidates_[good_], evidence_.executions[candidates_[good_]]);
  const Judgement judgement = co_await judge_->judge(session_, step, evidence_.executions[step]);
  differing_[bad_] = judgement;
  if (judgement.mismatch) {
    for (const auto& [index, differs] : differing_)
      evidence_.judgements[candidates_[index]] = differs;
    onProgress();
    co_return false;
  }
  differing_.clear();
  note(std::exchange(bad_, candidates_.size()), judgement);
  if (!judgement.reason) {
    tolerance_ = judgement.tolerance;
    judge_->moveTo(step, evidence_.executions[step]);
  }
  co_return true;
}

Verdict StepSearch::verdict() const {
  if (const size_t next = good_ + 1; next < bad_) {
    const QString bounds = differing_.empty()
                               ? ""
                               : QString("; the result is right at step %1 and wrong at step %2")
                                     .arg(candidates_[good_].value)
                                     .arg(candidates_[bad_].value);
    return unknownAt(candidates_[next], {obstacles_.at(next).message + bounds, Fault::Engine},
                     evidence_.executions.at(candidates_[next]).culprit);
  }
  if (!differing_.empty() && good_ > 0 && evidence_.executions.at(candidates_[bad_]).isUndefined &&
      evidence_.executions.at(candidates_[bad_]).isInterpreted() &&
      !evidence_.executions.at(candidates_[good_]).isInterpreted())
    return unknownAt(
        candidates_[bad_],
        {differing_.at(bad_).mismatch->cause +
             QString("; step %1 may do so too, since it ran in the JIT, which does not see that")
                 .arg(candidates_[good_].value),
         Fault::Engine});
  if (!differing_.empty())
    return {.agreement = Agreement::Differs,
            .step = candidates_[bad_],
            .tolerance = differing_.at(bad_).tolerance,
            .mismatch = differing_.at(bad_).mismatch};
  if (const Execution& first = evidence_.executions.at({});
      evidence_.judgements.at(candidates_[good_]).compared == 0)
    return unknownAt({}, nothingToCompareIn(first),
                     first.observables().value(0).definedness.isEmpty()
                         ? Subject()
                         : first.observables()[0].subject);
  const Step& last = session_->steps().last();
  if (last.stopsRun())
    return unknownAt(last.index, {(last.killedEngine() ? last.cause : "its pass failed") +
                                      ", and the step before it agrees",
                                  Fault::Engine});
  if (last.index.next().value < session_->plan().size())
    return unknownAt(last.index.next(), {"the run was stopped before it", Fault::Engine});
  return {.step = last.index, .tolerance = tolerance_};
}

} // namespace passlens
