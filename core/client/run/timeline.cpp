#include "core/client/run/timeline.h"

#include "core/client/run/function_steps.h"

namespace passlens {

Timeline::Timeline() {
  connect(&selection_, &Selection::changed, this, &Timeline::stepsChanged);
}

void Timeline::follow(std::shared_ptr<Session> session) {
  // An export may keep the old session going.
  if (session_)
    session_->disconnect(this);
  session_ = std::move(session);
  pages_ = session_ ? std::make_shared<PageStore>(session_) : nullptr;
  steps_ = session_ ? session_->steps() : QList<Step>();
  report_ = Report{report_ ? report_->target : defaultTarget(), {}};
  announced_.reset();
  findingEffects_.cancel();
  effects_.clear();
  backendProblems_.clear();
  if (session_) {
    connect(session_.get(), &Session::planChanged, this, &Timeline::announceSteps);
    connect(session_.get(), &Session::stepFinished, this, &Timeline::addStep);
    connect(session_.get(), &Session::sandboxRefused, this, &Timeline::sandboxRefused);
    connect(session_.get(), &Session::ended, this, [this] {
      takeInputInfo();
      announceSteps();
      emit ended();
    });
  }
  if (!steps_.isEmpty())
    takeInputInfo();
  emit restarted();
  updateProblems();
  announceSteps();
  selection_.follow(session_);
}

void Timeline::startOver(StepIndex position, Position selected) {
  position_ = position;
  if (std::exchange(backendStage_, {}))
    emit backendStageChanged();
  inputInfo_ = {};
  hasEverParsed_ = false;
  setFunction({});
  selection_.pick({.source = selected});
  emit startedOver();
}

const Step* Timeline::step(StepIndex index) const {
  return index.value >= 0 && index.value < steps_.size() ? &steps_[index.value] : nullptr;
}

void Timeline::addStep(const Step& step) {
  steps_ += step;
  if (step.index.value == 0) {
    takeInputInfo();
    hasEverParsed_ |= step.hasIr && !source().failsToParse;
  }
  emit stepAdded(step);
  // A log has thousands of steps, and few with anything to say.
  if (step.index.value == 0 || step.report || step.status != StepStatus::Ok ||
      !step.diagnostics.isEmpty())
    updateProblems();
  if (!findingEffects_.isRunning())
    findingEffects_.start(findEffects());
  announceSteps();
}

void Timeline::setFunction(const QString& function) {
  if (std::exchange(function_, function) == function)
    return;
  effects_.clear();
  findingEffects_.start(findEffects());
  emit functionChanged();
  emit stepsChanged();
}

Task<> Timeline::findEffects() {
  while (!function_.isEmpty() && effects_.size() < steps_.size()) {
    const StepEffect effect =
        co_await effectOnFunction(session_, {static_cast<int>(effects_.size())}, function_);
    effects_ += effect;
    if (effect.ops >= 0 || effects_.size() == steps_.size())
      emit stepsChanged();
  }
}

std::optional<StepEffect> Timeline::effectOf(StepIndex index) const {
  if (!step(index) || (!function_.isEmpty() && index.value >= effects_.size()))
    return std::nullopt;
  return function_.isEmpty()
             ? passlens::effectOf(steps_[std::max(index.value - 1, 0)], steps_[index.value])
             : effects_[index.value];
}

void Timeline::takeInputInfo() {
  if (std::exchange(inputInfo_, session_->inputInfo()) != session_->inputInfo())
    emit inputInfoChanged();
}

void Timeline::setReport(Result<Report> report) {
  report_ = std::move(report);
  for (Step& step : steps_)
    if (report_)
      step.replaceReport(*report_);
  updateProblems();
  emit reportChanged();
  announceSteps();
}

void Timeline::setBackendProblems(const QList<Problem>& problems) {
  if (std::exchange(backendProblems_, problems) != problems)
    updateProblems();
}

void Timeline::updateProblems() {
  QList<Problem> problems = problemsOf(steps_, report_ ? *report_ : Report()) + backendProblems_;
  // A failed check is no problem for an input that MLIR does not parse, such as a log.
  if (!report_ && source().parsesSteps)
    problems.prepend({.message = "the input could not be checked: " + report_.error().message});
  if (problems == problems_)
    return;
  shownProblem_ = shownProblem_ < 0 ? -1 : problems.indexOf(problems_[shownProblem_]);
  problems_ = problems;
  emit problemsChanged();
}

void Timeline::announceSteps() {
  emit stepsChanged();
  const std::pair state(current(), step(current()) != nullptr || !isRunning());
  if (std::exchange(announced_, state) != state)
    emit currentChanged();
}

StepIndex Timeline::lastReachable() const {
  return {std::max<int>(0, (isRunning() ? session_->plan().size() : steps_.size()) - 1)};
}

void Timeline::goTo(StepIndex step) {
  moveTo(std::clamp(step, StepIndex{}, lastReachable()), std::nullopt);
}

bool Timeline::hasBackend() const {
  return source().parsesSteps
             ? session_ && !source().hasRewriteSteps
             : !isRunning() && !steps_.isEmpty() && steps_.last().countOf("llvm.func") > 0;
}

void Timeline::goToBackend(BackendStage stage) {
  // The position stays at the end of a pipeline that grows.
  moveTo({INT_MAX}, stage);
}

void Timeline::moveTo(StepIndex position, std::optional<BackendStage> stage) {
  position_ = position;
  const bool isOtherStage = std::exchange(backendStage_, stage) != stage;
  emit moved();
  announceSteps();
  if (isOtherStage)
    emit backendStageChanged();
}

void Timeline::awaitStep(StepIndex step) {
  position_ = step;
  if (std::exchange(backendStage_, {}))
    emit backendStageChanged();
  announceSteps();
}

bool Timeline::hasBrokenEdit() const {
  return hasEverParsed_ && !steps_.isEmpty() && (!steps_[0].hasIr || source().failsToParse);
}

void Timeline::setFilter(StepFilter filter) {
  filter_ = filter;
  emit stepsChanged();
}

bool Timeline::isHidden(StepIndex index) const {
  const Step* over = step(index);
  if (!over || index.value == 0 || index == current())
    return false;
  const History& history = selection_.history();
  if (filter_.showsOnlyTouching && !history.relatives.isEmpty() && index <= history.horizon)
    return !history.isTouchedBy(index);
  const std::optional<StepEffect> effect = effectOf(index);
  const bool isIdle =
      (!effect || (effect->isKnown && !effect->changed)) && over->status == StepStatus::Ok;
  return isIdle &&
         (!function_.isEmpty() ||
          (filter_.hidesUnchanged && over->diagnostics.isEmpty() && over->printed.isEmpty()));
}

std::optional<StepIndex> Timeline::shownBeside(StepIndex step, int direction) const {
  for (step.value += direction; step.value >= 0 && step <= lastReachable(); step.value += direction)
    if (!isHidden(step))
      return step;
  return std::nullopt;
}

void Timeline::showProblem(int index) {
  const Problem problem = problems_[index];
  shownProblem_ = index;
  if (!problem.isOfBackend || !backendStage_)
    goTo(problem.step);
  const OpId op = problem.subject.op;
  selection_.pick(
      {problem.step, op == OpId::None ? QList<OpId>() : QList{op}, problem.subject.source});
  emit problemShown();
}

void Timeline::showProblemBeside(int direction) {
  const int count = static_cast<int>(problems_.size());
  showProblem(direction > 0 ? (shownProblem_ + 1) % count
                            : (std::max(shownProblem_, 0) + count - 1) % count);
}

} // namespace passlens
