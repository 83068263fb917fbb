#include "core/client/analysis/execution_results.h"

namespace passlens {

ExecutionResults::ExecutionResults(Timeline& passes) : passes_(passes) {
  connect(&executor_, &Executor::started, this,
          [this](StepIndex step) { setActivity(QString("Executing step %1").arg(step.value)); });
  connect(&passes, &Timeline::restarted, this, [this] {
    listingEntries_.cancel();
    if (std::exchange(isEntryOfBlame_, false))
      setup_.entry.clear();
    forget();
  });
  connect(&passes, &Timeline::stepAdded, this, [this](const Step& step) {
    if (step.index.value == 0)
      listingEntries_.start(passes_.session()->ask(protocol::AskEntries{}),
                            [this](const Result<QStringList>& entries) {
                              entries_ = entries ? *entries : QStringList();
                              emit setupChanged();
                            });
  });
}

void ExecutionResults::setSetup(const RunSetup& setup) {
  isEntryOfBlame_ &= setup.entry == setup_.entry;
  if (std::exchange(setup_, setup) == setup)
    return;
  forget();
  emit setupChanged();
}

void ExecutionResults::setActivity(const QString& activity) {
  activity_ = activity;
  emit changed();
}

void ExecutionResults::forget() {
  evidence_ = {};
  measurements_.clear();
  verdict_.reset();
  cancel();
}

void ExecutionResults::cancel() {
  executing_.cancel();
  setActivity({});
}

void ExecutionResults::run(StepIndex step, const Probes& probes) {
  executing_.start(executeAndJudge(step, probes), [this] { setActivity({}); });
}

Task<> ExecutionResults::executeAndJudge(StepIndex step, Probes probes) {
  const std::shared_ptr<Session> session = passes_.session();
  const Execution execution = co_await executor_.execute(session, step, setup_, probes);
  evidence_.executions[step] = execution;
  emit executed(step);
  if (execution.failure && !execution.isUndefined) {
    evidence_.judgements[step] = {.reason = execution.failure};
    co_return;
  }
  // The steps between are executed only if the result differs.
  const std::vector<StepIndex> candidates = candidatesOf(*session, step);
  RunSetup setup = setup_;
  if (step.value > 0)
    setup.expected.clear();
  StepSearch search(session, executor_, setup, candidates);
  search.reuse(evidence_.executions);
  search.reuse({{candidates.back(), execution}});
  co_await search.run(Runner::Any, false);
  const Evidence& found = search.evidence();
  evidence_.executions.try_emplace({}, found.executions.at({}));
  evidence_.judgements.try_emplace({}, found.judgements.at({}));
  const auto judged = found.judgements.find(candidates.back());
  evidence_.judgements[step] = judged == found.judgements.end() ? Judgement() : judged->second;
}

void ExecutionResults::measure(StepIndex step, StepIndex against) {
  executing_.start(sweepAndSumUp(step, against), [this, step] {
    setActivity({});
    emit measured(step);
  });
}

Task<> ExecutionResults::sweepAndSumUp(StepIndex step, StepIndex against) {
  const std::shared_ptr<Session> session = passes_.session();
  const Execution swept = co_await executor_.execute(session, step, setup_, {.sweeps = true});
  Execution other;
  if (against != step)
    other = co_await executor_.execute(session, against, setup_, {.sweeps = true});
  const QList<TensorStatistics> tensors =
      co_await inBackground([swept, other] { return statisticsOf(swept, other); });
  measurements_[step] = {against, tensors, swept.failure};
}

Task<Result<Signature>> ExecutionResults::signature() const {
  const std::shared_ptr<Session> session = passes_.session();
  if (!session)
    co_return Error{"no file is open"};
  const auto program = co_await session->ask(protocol::AskProgram{{}, setup_.entry});
  co_return program ? Result<Signature>(program->signature) : program.error();
}

void ExecutionResults::findWrongStep(const QStringList& test) {
  setup_.test = test;
  forget();
  executing_.start(blameOnceEnded(), [this](const Verdict& verdict) {
    verdict_ = verdict;
    setActivity({});
    emit setupChanged();
    emit blamed(verdict);
  });
}

Task<Verdict> ExecutionResults::blameOnceEnded() {
  setActivity("Waiting for the passes");
  co_await passes_.session()->untilEnded();
  if (!setup_.test.isEmpty())
    setActivity("Running the test");
  if (isEntryOfBlame_)
    setup_.entry.clear();
  const bool hasChosenEntry = !setup_.entry.isEmpty();
  Blame blame(passes_.session(), executor_, setup_);
  blame.onProgress = [&] {
    // The setup follows the latest function and round, so that Run repeats them.
    setup_ = blame.setup();
    isEntryOfBlame_ = !hasChosenEntry;
    evidence_ = blame.evidence();
    emit changed();
  };
  co_return co_await blame.findWrongStep();
}

const Execution* ExecutionResults::execution(StepIndex step) const {
  const auto found = evidence_.executions.find(step);
  return found == evidence_.executions.end() ? nullptr : &found->second;
}

const Judgement* ExecutionResults::judgement(StepIndex step) const {
  const auto found = evidence_.judgements.find(step);
  return found == evidence_.judgements.end() ? nullptr : &found->second;
}

std::optional<Agreement> ExecutionResults::agreement(StepIndex step) const {
  return judgement(step) ? std::optional(judgement(step)->agreement) : std::nullopt;
}

std::optional<Verdict> ExecutionResults::verdictSoFar() const {
  for (const Step& step : verdict_ ? QList<Step>() : passes_.steps())
    if (agreement(step.index) == Agreement::Differs)
      return Verdict{.agreement = Agreement::Differs,
                     .step = step.index,
                     .inputs = setup_.inputs,
                     .mismatch = judgement(step.index)->mismatch,
                     .passDoubt = "the steps before it have not been searched",
                     .isFirst = false};
  return verdict_;
}

Criterion ExecutionResults::criterion() const {
  const Signature signature =
      evidence_.executions.empty() ? Signature() : evidence_.executions.begin()->second.signature;
  return {Criterion::Basis::Types, setup_.tolerance, signature.coarsestFloat};
}

const ExecutionResults::Measurement* ExecutionResults::measurement(StepIndex step) const {
  const auto found = measurements_.find(step);
  return found == measurements_.end() ? nullptr : &found->second;
}

} // namespace passlens
