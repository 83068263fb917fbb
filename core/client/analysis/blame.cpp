#include "core/client/analysis/blame.h"

#include "core/client/analysis/rewrite_blame.h"

namespace passlens {
namespace {

/// Ranks the verdicts of several rounds. A round that fails at step 0 says least about the passes.
int weightOf(const Verdict& verdict) {
  if (verdict.agreement == Agreement::Unknown)
    return verdict.step.value > 0 ? 2 : 0;
  return verdict.agreement == Agreement::Differs ? 3 : 1;
}

Verdict unknownAt(StepIndex step, const QString& reason, Subject culprit = {}) {
  return {.agreement = Agreement::Unknown,
          .step = step,
          .reason = Error{reason, Fault::Engine},
          .culprit = culprit};
}

} // namespace

Blame::Blame(std::shared_ptr<Session> session, Executor& executor, RunSetup setup,
             Tolerance tolerance)
    : session_(std::move(session)), executor_(executor), setup_(std::move(setup)),
      tolerance_(tolerance) {
  for (const Step& step : session_->steps())
    if (step.index.value == 0 || (step.changed && !step.stopsRun()))
      candidates_.push_back(step.index);
}

Task<Verdict> Blame::findWrongStep() {
  std::optional<Verdict> weightiest;
  for (int round = 0; round < setup_.inputs.roundCount(); ++round) {
    setup_.inputs.round = round;
    Verdict verdict = co_await bisect();
    if (verdict.agreement == Agreement::Differs) {
      co_await findOp(verdict);
      co_await findRewrite(verdict);
      co_return verdict;
    }
    if (!weightiest || weightOf(verdict) > weightOf(*weightiest))
      weightiest = verdict;
    // A wrong request is wrong in every round.
    if (verdict.reason && verdict.reason->fault != Fault::Engine)
      break;
  }
  co_return *weightiest;
}

Task<Verdict> Blame::judgeLastStep() {
  if (candidates_.size() > 3)
    candidates_.erase(candidates_.begin() + 1, candidates_.end() - 2);
  return bisect();
}

Task<Verdict> Blame::bisect() {
  evidence_ = {};
  // A second execution nearly always follows, so two engines are started.
  executor_.warmUp(session_->limits(), 2);
  const Execution reference = co_await executor_.execute(session_, {}, setup_);
  const std::optional<Error> flaw = flawOf(reference);
  evidence_ = {{{{}, reference}}, {{{}, flaw ? Agreement::Unknown : Agreement::Agrees}}};
  judge_.emplace(executor_, session_, StepIndex(), setup_, tolerance_, reference);
  onProgress();

  // `good` and `bad` index the candidates. Those between are untried, or could not be executed.
  size_t good = 0;
  size_t bad = candidates_.size();
  std::optional<Mismatch> mismatch;
  while (!flaw) {
    std::vector<size_t> untried;
    for (size_t index = good + 1; index < bad; ++index)
      if (!evidence_.agreements.contains(candidates_[index]))
        untried.push_back(index);
    if (untried.empty())
      break;
    const size_t next = mismatch ? untried[(untried.size() - 1) / 2] : untried.back();
    const StepIndex step = candidates_[next];
    const Execution execution = co_await executor_.execute(session_, step, setup_);
    const Judgement judgement = co_await judge_->judge(execution);
    evidence_.executions[step] = execution;
    evidence_.agreements[step] = judgement.agreement;
    onProgress();
    if (judgement.agreement == Agreement::Agrees)
      good = next;
    else if (judgement.mismatch)
      std::tie(bad, mismatch) = std::tuple(next, judgement.mismatch);
  }

  Verdict verdict =
      flaw ? Verdict{.agreement = Agreement::Unknown, .reason = flaw, .culprit = reference.culprit}
           : verdictBetween(good, bad);
  if (verdict.agreement == Agreement::Differs)
    verdict.mismatch = mismatch;
  verdict.inputs = setup_.inputs;
  verdict.arguments = reference.arguments;
  verdict.notes = reference.notes;
  co_return verdict;
}

Verdict Blame::verdictBetween(size_t good, size_t bad) const {
  const bool hasBad = bad < candidates_.size();
  if (good + 1 < bad) {
    const StepIndex step = candidates_[good + 1];
    const Execution& failed = evidence_.executions.at(step);
    const QString bounds = !hasBad
                               ? ""
                               : QString("; the result is right at step %1 and wrong at step %2")
                                     .arg(candidates_[good].value)
                                     .arg(candidates_[bad].value);
    return unknownAt(step, failed.failure->message + bounds, failed.culprit);
  }
  if (hasBad)
    return {.agreement = Agreement::Differs, .step = candidates_[bad]};
  const Step& last = session_->steps().last();
  if (last.stopsRun())
    return unknownAt(last.index, (last.killedEngine() ? last.cause : "its pass failed") +
                                     ", and the step before it agrees");
  if (last.index.next().value < session_->plan().size())
    return unknownAt(last.index.next(), "the run was stopped before it");
  return {.step = last.index};
}

Task<> Blame::findOp(Verdict& verdict) {
  const StepIndex before = *std::prev(std::ranges::find(candidates_, verdict.step));
  const Execution earlier = co_await executor_.execute(session_, before, setup_, {.sweeps = true});
  const Execution later =
      co_await executor_.execute(session_, verdict.step, setup_, {.sweeps = true});
  const auto listing = co_await session_->ask(protocol::AskListing{verdict.step});
  if (listing && !earlier.failure && !later.failure)
    findCulprit(verdict, earlier, later, *listing, judge_->tolerance());

  // The user knows the op by the name that it has in their file.
  const auto origin =
      co_await session_->ask(protocol::AskHistory{{}, {.source = verdict.culprit.source}});
  if (origin && verdict.culprit.source && !origin->relatives.isEmpty())
    verdict.culpritName = origin->relatives.first().name;
}

Task<> Blame::findRewrite(Verdict& verdict) {
  if (!session_->canEnter(verdict.step))
    co_return;
  verdict.rewrite = co_await findWrongRewrite(session_->into(verdict.step), verdict.culprit.op,
                                              executor_, setup_, *judge_);
  // Only tensors are swept, so for numbers the rewrite is all that points at an op.
  if (verdict.rewrite && !verdict.firstWrongValue && verdict.rewrite->subject.source) {
    verdict.culprit = verdict.rewrite->subject;
    verdict.culpritName = verdict.rewrite->opName;
  }
}

} // namespace passlens
