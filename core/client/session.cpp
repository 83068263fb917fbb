#include "core/client/session.h"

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
            discardInBackground(std::move(session->mapped_));
            DeleteLater()(session);
          }};
}

Session::Session(protocol::Run request, Limits limits)
    : request_(std::move(request)), mapped_(MappedFile::behind(request_.source)), limits_(limits) {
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
  return step.value > 0 && step.value < steps_.size() && reading_.kind == InputKind::Parsed &&
         !steps_[step.value].report;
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

QList<Omission> Session::idleOmissions() const {
  QList<Omission> idle;
  // A pass that died has not said what it met.
  if (std::ranges::any_of(steps_, &Step::killedEngine))
    return idle;
  for (const Omission& omission : request_.omissions) {
    const auto meets = [&](const Step& step) {
      return step.omissionsMet.contains(request_.omissions.indexOf(omission));
    };
    if (omission.step.value_or(StepIndex()).value < steps_.size() &&
        std::ranges::none_of(steps_, meets))
      idle += omission;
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
    request.source.clear();
    request.sourcePath = mapped_->sharedPath();
  }
  engine_ = EngineProcess::start(request, limits_.megabytes);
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

void Session::askReproducer(Wanted wanted, const Reply<QByteArray>& reply) {
  if (steps_.isEmpty() || !steps_.last().stopsRun())
    return reply(Error{"no step stopped the run, so there is nothing to reproduce"});
  const StepIndex stopped = steps_.last().index;
  if (stopped.value == 0)
    return reply(request_.source);
  ask(protocol::AskReproducer{stopped.previous(), plan_[stopped.value]}, std::move(wanted), reply);
}

void Session::enqueue(Pending pending) {
  if (pending.step.value < 0 || pending.step.value >= steps_.size() ||
      !steps_[pending.step.value].hasIr)
    return pending.reply(Error{QString("step %1 has no IR").arg(pending.step.value), Fault::Ir});
  if (givenUp_ && pending.step >= givenUp_->first)
    return pending.reply(givenUp_->second);
  questions_.push_back(std::move(pending));
  // The other views have yet to hear of the move that brought this question.
  if (isAsking_)
    QTimer::singleShot(0, this, &Session::withdrawUnwantedGraph);
  askNext();
}

void Session::withdrawUnwantedGraph() {
  if (isAsking_ && std::holds_alternative<protocol::AskGraph>(questions_.front().question) &&
      !questions_.front().wanted())
    engine_->send(protocol::Withdraw{});
}

void Session::askNext() {
  if (isAsking_)
    return;
  std::erase_if(questions_, [](const Pending& pending) { return !pending.wanted(); });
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
  const Pending answered = std::move(questions_.front());
  questions_.pop_front();
  isAsking_ = false;
  answerClock_.stop();
  if (answered.wanted())
    answered.reply(answer);
  askNext();
}

void Session::receive(const protocol::FromEngine& message) {
  if (noticeChangedSource())
    return;
  if (const auto* hello = std::get_if<protocol::Hello>(&message)) {
    mlirVersion_ = hello->mlirVersion;
  } else if (const auto* planned = std::get_if<protocol::Planned>(&message)) {
    // In a replay, it is no news.
    if (isRunning_ && !request_.into && plan_ != planned->plan &&
        (steps_.isEmpty() ||
         (reading_.kind == InputKind::Tool && planned->plan.size() > plan_.size()))) {
      plan_ = planned->plan;
      emit planChanged();
    }
  } else if (const auto* reading = std::get_if<Reading>(&message)) {
    reading_ = *reading;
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
  return QString(request_.into ? "rewrite %1 (%2)" : "step %1 (%2)")
      .arg(QString::number(step.value), plan_.value(step.value).name);
}

void Session::giveUpFrom(StepIndex step, const Error& error) {
  dropEngine();
  givenUp_ = {step, error};
  if (isRunning_)
    refusal_ = error;
  const auto failed = std::ranges::stable_partition(
      questions_, [&](const Pending& pending) { return pending.step < step; });
  const std::vector<Pending> refused(failed.begin(), failed.end());
  questions_.erase(failed.begin(), failed.end());
  endRun();
  for (const Pending& pending : refused)
    if (pending.wanted())
      pending.reply(error);
  askNext();
}

bool Session::noticeChangedSource() {
  if (!mapped_ || !mapped_->hasChanged())
    return false;
  giveUpFrom({}, {QString("'%1' has changed on disk, and was too large to keep a copy of")
                      .arg(request_.fileName)});
  return true;
}

bool Session::listUpToDeath(const Death& death) {
  // Of a pass that rewrites without end, the start says enough.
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
  if (reading_.kind == InputKind::Tool && isRunning_ && isMakingSteps_ && !death.wasAnswering &&
      engineStep_.value == plan_.size()) {
    plan_ += PassSpec{request_.options.optTool};
    emit planChanged();
  }
  const bool wasMakingSteps = isMakingSteps_ && engineStep_.value < plan_.size();
  dropEngine();
  Error error{"the engine " + death.how, Fault::Engine};
  std::deque<Pending> failed;
  if (listUpToDeath(death))
    return;
  if (death.isUnusable || (request_.into && isRunning_)) {
    refusal_ = error;
    failed.swap(questions_);
    endRun();
  } else if (wasMakingSteps && wasAsking && death.status == StepStatus::OutOfMemory) {
    asksOnlyAfterSteps_ = true;
    startEngine();
  } else if (wasMakingSteps && !death.wasAnswering) {
    // Another replay would die at the same place.
    if (!isRunning_ || engineStep_.value < steps_.size())
      failed.swap(questions_);
    error.message = "when the passes were run again, " + error.message;
    blameRunningPass(death);
  } else {
    // An engine that was killed from outside says nothing against the question.
    if (wasAsking &&
        (death.wasAnswering || std::exchange(questions_.front().hasOutlivedEngine, true))) {
      const char* activity =
          std::visit([](const auto& asked) { return asked.activity; }, questions_.front().question);
      error.message =
          QString("%1 %2 %3").arg(activity, nameOfStep(questions_.front().step), death.how);
      failed.push_back(std::move(questions_.front()));
      questions_.pop_front();
    }
    if (isRunning_)
      startEngine();
  }
  for (const Pending& pending : failed)
    if (pending.wanted())
      pending.reply(error);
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
