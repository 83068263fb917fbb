#include "core/client/trials.h"

namespace passlens {

Trials::Trials() {
  connect(&executor_, &Executor::started, this, [this](StepIndex step) {
    activity_ = QString("Executing step %1").arg(step.value);
    emit changed();
  });
}

void Trials::follow(std::shared_ptr<Session> session, Limits limits) {
  if (session_)
    session_->disconnect(this);
  session_ = std::move(session);
  executor_.setLimits(limits);
  listing_.drop();
  connect(session_.get(), &Session::ended, this, [this] {
    if (waitsToBlame_)
      startBlame();
  });
  connect(session_.get(), &Session::stepFinished, this, [this](const Step& step) {
    if (step.index.value == 0)
      session_->ask(protocol::AskEntries{}, listing_.renew(),
                    [this](const Result<QStringList>& entries) {
                      entries_ = entries ? *entries : QStringList();
                      emit setupChanged();
                    });
  });
  forget();
}

void Trials::setSetup(const RunSetup& setup) {
  if (std::exchange(setup_, setup) == setup)
    return;
  forget();
  emit setupChanged();
}

void Trials::forget() {
  executions_.clear();
  agreements_.clear();
  verdict_.reset();
  cancel();
}

void Trials::cancel() {
  blame_.reset();
  waitsToBlame_ = false;
  executor_.cancel();
  judging_.drop();
  activity_.clear();
  emit changed();
}

void Trials::run(StepIndex step, const Probes& probes) {
  cancel();
  executor_.execute(session_, step, setup_, probes, [this, step](const Execution& execution) {
    executions_[step] = execution;
    if (executions_.contains({}) || execution.failure)
      judge(step);
    else
      executor_.execute(session_, {}, setup_, {}, [this, step](const Execution& reference) {
        executions_[{}] = reference;
        agreements_[{}] = reference.failure ? Agreement::Unknown : Agreement::Agrees;
        judge(step);
      });
    emit executed(step);
  });
}

void Trials::judge(StepIndex step) {
  const auto settle = [this, step](Agreement agreement) {
    agreements_[step] = agreement;
    activity_.clear();
    emit changed();
  };
  if (executions_[step].failure || executions_[{}].failure || executions_[step].outputs.isEmpty())
    return settle(Agreement::Unknown);
  inBackground(
      judging_.renew(),
      [expected = executions_[{}], observed = executions_[step], allowed = tolerance()] {
        return firstMismatch(expected, observed, allowed) ? Agreement::Differs : Agreement::Agrees;
      },
      settle);
}

void Trials::blame() {
  forget();
  waitsToBlame_ = session_->isRunning();
  if (!waitsToBlame_)
    return startBlame();
  activity_ = "Waiting for the passes";
  emit changed();
}

void Trials::startBlame() {
  waitsToBlame_ = false;
  blame_ = std::make_unique<Blame>(session_, executor_, setup_, Tolerance());
  connect(blame_.get(), &Blame::progressed, this, &Trials::takeFromBlame);
  connect(blame_.get(), &Blame::finished, this, [this](const Verdict& verdict) {
    verdict_ = verdict;
    activity_.clear();
    takeFromBlame();
    emit blamed(verdict);
  });
}

void Trials::takeFromBlame() {
  // Of several rounds of edge values, the last is the one to look at, and to run again.
  setup_.inputs = blame_->inputs();
  executions_ = blame_->executions();
  agreements_ = blame_->agreements();
  emit changed();
}

const Execution* Trials::execution(StepIndex step) const {
  const auto found = executions_.find(step);
  return found == executions_.end() ? nullptr : &found->second;
}

std::optional<Agreement> Trials::agreement(StepIndex step) const {
  const auto found = agreements_.find(step);
  return found == agreements_.end() ? std::nullopt : std::optional(found->second);
}

Tolerance Trials::tolerance() const {
  return executions_.empty()
             ? Tolerance()
             : Tolerance{.coarsestFloat = executions_.begin()->second.coarsestFloat};
}

} // namespace passlens
