#include "core/client/analysis/execution_results.h"

namespace passlens {

ExecutionResults::ExecutionResults(Timeline& passes) : passes_(passes) {
  connect(&executor_, &Executor::started, this,
          [this](StepIndex step) { setActivity(QString("Executing step %1").arg(step.value)); });
  connect(&passes, &Timeline::restarted, this, [this] {
    listingEntries_.cancel();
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
  if (!execution.failure && !evidence_.executions.contains({})) {
    const Execution reference = co_await executor_.execute(session, {}, setup_);
    evidence_.executions[{}] = reference;
    evidence_.agreements[{}] = flawOf(reference) ? Agreement::Unknown : Agreement::Agrees;
  }
  Judge judge(executor_, session, {}, setup_, {},
              execution.failure ? execution : evidence_.executions[{}]);
  const Judgement judgement = co_await judge.judge(execution);
  evidence_.agreements[step] = judgement.agreement;
}

void ExecutionResults::findWrongStep() {
  forget();
  executing_.start(blameOnceEnded(), [this](const Verdict& verdict) {
    verdict_ = verdict;
    setActivity({});
    emit blamed(verdict);
  });
}

Task<Verdict> ExecutionResults::blameOnceEnded() {
  setActivity("Waiting for the passes");
  co_await passes_.session()->untilEnded();
  Blame blame(passes_.session(), executor_, setup_, Tolerance());
  blame.onProgress = [&] {
    // The setup follows the latest round of edge values, so that Run repeats that round.
    setup_.inputs = blame.inputs();
    evidence_ = blame.evidence();
    emit changed();
  };
  co_return co_await blame.findWrongStep();
}

const Execution* ExecutionResults::execution(StepIndex step) const {
  const auto found = evidence_.executions.find(step);
  return found == evidence_.executions.end() ? nullptr : &found->second;
}

std::optional<Agreement> ExecutionResults::agreement(StepIndex step) const {
  const auto found = evidence_.agreements.find(step);
  return found == evidence_.agreements.end() ? std::nullopt : std::optional(found->second);
}

Tolerance ExecutionResults::tolerance() const {
  return evidence_.executions.empty()
             ? Tolerance()
             : Tolerance{.coarsestFloat = evidence_.executions.begin()->second.coarsestFloat};
}

} // namespace passlens
