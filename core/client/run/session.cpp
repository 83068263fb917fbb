#include "core/client/run/session.h"

#include "core/model/common/words.h"

namespace passlens {
namespace {

bool isRepeatOf(const Step& original, const Step& again) {
  return original.hasIr == again.hasIr && original.stopsRun() == again.stopsRun() &&
         original.fingerprint == again.fingerprint;
}

Error unrepeatable(const QString& what) {
  return {what + " came out differently when it was run again: a file that the passes read has "
                 "changed, or a pass is not deterministic; run the passes again",
          Fault::Engine};
}

} // namespace

std::shared_ptr<Session> Session::start(protocol::Run request, Limits limits) {
  return {new Session(std::move(request), limits), [](Session* session) {
            session->dropEngine();
            // Unmapping a large file takes a while.
            deleteInBackground(new std::shared_ptr(std::move(session->mapped_)));
            DeleteLater()(session);
          }};
}

Session::Session(protocol::Run request, Limits limits)
    : request_(std::move(request)), mapped_(MappedFile::behind(config().source)), limits_(limits) {
  for (QTimer* clock : {&stepClock_, &answerClock_}) {
    clock->setSingleShot(true);
    clock->setTimerType(Qt::PreciseTimer);
    clock->setInterval(limits.milliseconds());
    connect(clock, &QTimer::timeout, this, [this, clock] {
      Death death = timedOut(limits_);
      death.wasAnswering = clock == &answerClock_;
      engine_->askAndKill(death);
    });
  }
  startEngine();
}

bool Session::canEnter(StepIndex step) const {
  return step.value > 0 && step.value < steps_.size() && inputInfo_.source.entersPasses &&
         !steps_[step.value].report && (inputInfo_.source.runsPipeline || steps_[step.value].hasIr);
}

std::shared_ptr<Session> Session::into(StepIndex step) const {
  protocol::Run request = request_;
  request.into = step;
  auto inside = start(request, limits_);
  inside->rewrites_.end = steps_[step.value];
  inside->outerSteps_ = steps_;
  inside->outerPlan_ = plan_;
  if (steps_[step.value].status == StepStatus::TimedOut)
    inside->stepClock_.start(Limits{secondsThatShowAHang()}.milliseconds());
  return inside;
}

double Session::secondsThatShowAHang() const {
  double slowest = 0;
  for (const Step& step : steps_)
    slowest = std::max(slowest, step.killedEngine() ? 0 : step.milliseconds / 1000);
  return std::min(limits_.seconds, 1 + (10 * slowest));
}

QList<DisabledPattern> Session::unusedDisabledPatterns() const {
  QList<DisabledPattern> idle;
  // A pass that died has not reported which disabled patterns it met.
  if (std::ranges::any_of(steps_, &Step::killedEngine))
    return idle;
  for (const DisabledPattern& disabled : config().disabledPatterns) {
    const auto meets = [&](const Step& step) {
      return step.disabledPatternsMet.contains(config().disabledPatterns.indexOf(disabled));
    };
    if (disabled.step.value_or(StepIndex()).value < steps_.size() &&
        std::ranges::none_of(steps_, meets))
      idle += disabled;
  }
  return idle;
}

std::optional<StepIndex> Session::lastStepWithIr() const {
  const int count = static_cast<int>(std::ranges::count(steps_, true, &Step::hasIr));
  return count > 0 ? std::optional(StepIndex{count - 1}) : std::nullopt;
}

void Session::startEngine() {
  protocol::Run request = request_;
  if (!isRunning_)
    request.stopAfter = givenUp_ ? givenUp_->first.previous() : lastStepWithIr();
  request.snapshotBytes = std::min(request.snapshotBytes, limits_.snapshotBytes());
  if (mapped_) {
    request.config.source.clear();
    request.sourcePath = mapped_->sharedPath();
  }
  engine_ = EngineProcess::start(limits_.megabytes);
  engine_->send(request);
  connect(engine_.get(), &EngineProcess::received, this, &Session::receive);
  connect(engine_.get(), &EngineProcess::died, this, &Session::recover);
  engineStep_ = {};
  engineStepTime_.start();
  isMakingSteps_ = true;
  isRecording_ = false;
  stepClock_.start();
}

void Session::dropEngine() {
  engine_.reset();
  stepClock_.stop();
  answerClock_.stop();
  isAsking_ = isMakingSteps_ = false;
}

void Session::stop() {
  if (!isRunning_)
    return;
  dropEngine();
  endRun();
  askNext();
}

void Session::endRun() {
  if (std::exchange(isRunning_, false))
    emit ended();
}

Task<> Session::untilEnded() {
  const std::shared_ptr<Session> kept = shared_from_this();
  if (isRunning_)
    co_await QtFuture::connect(this, &Session::ended);
}

Task<Result<QByteArray>> Session::reproducer() {
  if (steps_.isEmpty() || !steps_.last().stopsRun())
    co_return Error{"no step stopped the run, so there is nothing to reproduce"};
  const StepIndex stopped = steps_.last().index;
  if (stopped.value == 0)
    co_return config().source;
  co_return co_await ask(protocol::AskReproducer{stopped.previous(), plan_[stopped.value]});
}

Task<protocol::Answer> Session::enqueue(protocol::Question question, StepIndex step) {
  const std::shared_ptr<Session> kept = shared_from_this();
  if (step.value < 0 || step.value >= steps_.size() || !steps_[step.value].hasIr)
    co_return Error{QString("step %1 has no IR").arg(step.value), Fault::Ir};
  if (givenUp_ && step >= givenUp_->first)
    co_return givenUp_->second;
  const QFuture<protocol::Answer> answer =
      questions_.emplace_back(std::move(question), step).answer.future();
  // The other views have yet to cancel what they asked about the last step.
  if (isAsking_)
    QTimer::singleShot(0, this, &Session::withdrawCancelledGraph);
  askNext();
  co_return co_await answer;
}

void Session::refuseFrom(StepIndex step, const Error& error) {
  for (Pending& pending : questions_)
    if (pending.step >= step)
      fulfil(pending.answer, error);
  std::erase_if(questions_, [step](const Pending& pending) { return pending.step >= step; });
}

void Session::withdrawCancelledGraph() {
  if (isAsking_ && std::holds_alternative<protocol::AskGraph>(questions_.front().question) &&
      questions_.front().answer.isCanceled())
    engine_->send(protocol::Withdraw{});
}

void Session::askNext() {
  if (isAsking_)
    return;
  std::erase_if(questions_, [](const Pending& pending) { return pending.answer.isCanceled(); });
  if (questions_.empty())
    return;
  if (!engine_)
    startEngine();
  if (isMakingSteps_ && asksOnlyAfterSteps_)
    return;
  if (questions_.front().step < engineStep_) {
    isAsking_ = true;
    answerClock_.start();
    engine_->send(questions_.front().question);
  } else if (!isMakingSteps_) {
    answer(unrepeatable(nameOfStep(questions_.front().step)));
  }
}

void Session::answer(const protocol::Answer& answer) {
  fulfil(questions_.front().answer, answer);
  questions_.pop_front();
  isAsking_ = false;
  answerClock_.stop();
  askNext();
}

void Session::receive(const protocol::FromEngine& message) {
  if (noticeChangedSource())
    return;
  if (const auto* planned = std::get_if<protocol::Planned>(&message)) {
    // A replay sends a plan that is known already.
    if (isRunning_ && !request_.into && plan_ != planned->plan &&
        (steps_.isEmpty() ||
         (inputInfo_.source.growsPlan && planned->plan.size() >= plan_.size()))) {
      plan_ = planned->plan;
      emit planChanged();
    }
  } else if (const auto* inputInfo = std::get_if<InputInfo>(&message)) {
    inputInfo_ = *inputInfo;
  } else if (const auto* list = std::get_if<RewriteList>(&message)) {
    receiveRewrites(*list);
  } else if (std::holds_alternative<protocol::PassEnded>(message)) {
    isRecording_ = true;
    stepClock_.start();
  } else if (const auto* step = std::get_if<Step>(&message)) {
    receiveStep(*step);
  } else if (const auto* end = std::get_if<protocol::RunEnded>(&message)) {
    isMakingSteps_ = false;
    stepClock_.stop();
    refusal_ = end->refusal;
    endRun();
    askNext();
  } else if (std::holds_alternative<protocol::Progress>(message) && isAsking_) {
    answerClock_.start();
  } else if (const auto* reply = std::get_if<protocol::Answer>(&message); reply && isAsking_) {
    answer(*reply);
  }
}

void Session::receiveStep(const Step& step) {
  engineStepTime_.start();
  stepClock_.start();
  isRecording_ = false;
  const QList<Step>& originals = request_.into ? outerSteps_ : steps_;
  if (step.index.value < originals.size() && !isRepeatOf(originals[step.index.value], step))
    return request_.into ? giveUpFrom({}, unrepeatable(QString("step %1 (%2)")
                                                           .arg(step.index.value)
                                                           .arg(outerPlan_[step.index.value].name)))
                         : giveUpFrom(step.index, unrepeatable(nameOfStep(step.index)));
  if (request_.into)
    return;
  engineStep_ = step.index.next();
  if (isRunning_ && step.index.value == steps_.size()) {
    steps_ += step;
    emit stepFinished(step);
  }
  askNext();
}

void Session::receiveRewrites(const RewriteList& list) {
  // A pass that fails on several threads may get further than on one.
  const Step& original = outerSteps_[request_.into->value];
  const bool endsAsBefore =
      original.killedEngine() ||
      (original.stopsRun() ? list.end.stopsRun() : isRepeatOf(original, list.end));
  if (!endsAsBefore || (!isRunning_ && list.rewrites != rewrites_.rewrites))
    return giveUpFrom({}, unrepeatable(list.pass.name));
  if (isRunning_) {
    // The end of a pass that dies is known only from the run around it.
    const Step death = std::exchange(rewrites_, list).end;
    if (request_.lastTry)
      rewrites_.end = death;
    else if (original.killedEngine())
      rewrites_.caveat += (rewrites_.caveat.isEmpty() ? "" : " ") +
                          QString("This is another run of the pass, which came to an end.");
    plan_ = rewrites_.plan();
    steps_ = rewrites_.steps();
  }
  engineStep_ = {static_cast<int>(list.rewrites.size()) + 2};
}

QString Session::nameOfStep(StepIndex step) const {
  return QString(inputInfo_.source.hasRewriteSteps ? "rewrite %1 (%2)" : "step %1 (%2)")
      .arg(QString::number(step.value), plan_.value(step.value).name);
}

QString Session::titleOf(StepIndex step) const {
  const QString name = plan_.value(step.value).name;
  if (!inputInfo_.source.hasRewriteSteps)
    return QString("Step %1 · %2").arg(step.value).arg(name) +
           (plan_.value(step.value).scope.isEmpty()
                ? ""
                : " on " + plan_[step.value].scope.section("::", -1));
  return step.value == 0 || step.value == plan_.size() - 1
             ? sentence(name).chopped(1)
             : QString("Rewrite %1 · %2").arg(step.value).arg(name);
}

void Session::giveUpFrom(StepIndex step, const Error& error) {
  dropEngine();
  givenUp_ = {step, error};
  if (isRunning_)
    refusal_ = error;
  refuseFrom(step, error);
  endRun();
  askNext();
}

bool Session::noticeChangedSource() {
  if (!mapped_ || !mapped_->hasChanged())
    return false;
  giveUpFrom({}, {QString("'%1' has changed on disk, and was too large to keep a copy of")
                      .arg(config().fileName)});
  return true;
}

bool Session::listUpToDeath(const Death& death) {
  // If a pass rewrites without end, its first rewrites are enough to list.
  constexpr qint64 mostTries = 100'000;
  if (!request_.into || !isRunning_ || request_.lastTry || !rewrites_.end.killedEngine())
    return false;
  request_.lastTry = death.status == StepStatus::Crashed || (death.work && death.work->isUnderWay)
                         ? death.tries
                         : std::min(death.tries, mostTries);
  stepClock_.setInterval(limits_.milliseconds());
  startEngine();
  return true;
}

void Session::recover(const Death& death) {
  if (noticeChangedSource())
    return;
  const bool wasAsking = isAsking_;
  // A tool may hang before it has said which pass is next.
  if (inputInfo_.source.growsPlan && isRunning_ && isMakingSteps_ && !death.wasAnswering &&
      engineStep_.value == plan_.size()) {
    plan_ += PassSpec{config().loading.optTool};
    emit planChanged();
  }
  const bool wasMakingSteps = isMakingSteps_ && engineStep_.value < plan_.size();
  dropEngine();
  const Error error{"the engine " + death.how, Fault::Engine};
  if (listUpToDeath(death))
    return;
  if (death.isUnusable || (request_.into && isRunning_)) {
    refusal_ = error;
    refuseFrom({}, error);
    endRun();
  } else if (wasMakingSteps && wasAsking && death.status == StepStatus::OutOfMemory) {
    asksOnlyAfterSteps_ = true;
    startEngine();
  } else if (wasMakingSteps && !death.wasAnswering) {
    // Another replay would die at the same place.
    if (!isRunning_ || engineStep_.value < steps_.size())
      refuseFrom({}, {"when the passes were run again, " + error.message, Fault::Engine});
    blameRunningPass(death);
  } else {
    // If the engine was killed from outside, the question is not at fault and gets one more try.
    if (wasAsking &&
        (death.wasAnswering || std::exchange(questions_.front().hasOutlivedEngine, true))) {
      const char* activity =
          std::visit([](const auto& asked) { return asked.activity; }, questions_.front().question);
      fulfil(
          questions_.front().answer,
          Error{QString("%1 %2 %3").arg(activity, nameOfStep(questions_.front().step), death.how),
                Fault::Engine});
      questions_.pop_front();
    }
    if (isRunning_)
      startEngine();
  }
  askNext();
}

void Session::blameRunningPass(const Death& death) {
  const bool isComplete =
      steps_.size() == plan_.size() || (!steps_.isEmpty() && steps_.last().stopsRun());
  if (isRunning_ && !isComplete) {
    const QString culprit =
        engineStep_.value == 0
            ? "loading the file"
            : (isRecording_ ? "recording the result of " : "") + plan_[engineStep_.value].name;
    steps_ += Step{.index = {static_cast<int>(steps_.size())},
                   .status = death.status,
                   .milliseconds = static_cast<double>(engineStepTime_.elapsed()),
                   .printed = death.printed,
                   .cause = culprit + ' ' + death.how,
                   .backtrace = death.backtrace,
                   .work = death.work};
    emit stepFinished(steps_.last());
  }
  endRun();
}

} // namespace passlens
