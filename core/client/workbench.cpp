#include "core/client/workbench.h"

#include "core/model/formats/test_file.h"

namespace passlens {

Workbench::Workbench() {
  quietTyping_.setSingleShot(true);
  quietTyping_.setInterval(350);
  connect(&quietTyping_, &QTimer::timeout, this, &Workbench::rerunAfresh);
  connect(&document_, &Document::textChanged, &quietTyping_, qOverload<>(&QTimer::start));
  connect(&document_, &Document::opened, this, &Workbench::takeDocument);
  connect(&runFiles_, &RunFileWatcher::changed, this, &Workbench::rerunAfresh);
  connect(&selection_, &Selection::changed, this, &Workbench::stepsChanged);
  connect(&trials_, &Trials::changed, this, &Workbench::stepsChanged);
}

void Workbench::takeDocument() {
  if (passes_.session)
    limits_.isSandboxed = true;
  if (opening_)
    return takeWorkspace(*opening_);
  if (const auto own = std::exchange(beforeWorkspace_, {})) {
    loadOptions_ = own->loading;
    pipeline_ = own->pipeline;
    setBaseline(own->baseline);
  }
  passes_.place = {};
  omissions_.clear();
  emit omissionsChanged();
  selection_.pick({});
  // Files of inputs, and a function's name, belong to one model.
  trials_.setSetup(
      {{}, {.preset = trials_.setup().inputs.preset, .seed = trials_.setup().inputs.seed}});
  if (passes_.session) {
    loadOptions_.part = 0;
    loadOptions_.upgrades = false;
  }
  pipeline_ = std::exchange(pipelineBeforeReproducer_, {}).value_or(pipeline_);
  if (const auto text = reproducerPipelineOf(document_.source().bytes))
    if (const auto own = parsePipeline(*text); own && own->outreach().isEmpty())
      pipelineBeforeReproducer_ = std::exchange(pipeline_, *own);
  reading_ = {};
  rerun();
  emit pipelineChanged();
  emit readingChanged();
}

void Workbench::takeReading() {
  if (std::exchange(reading_, passes_.session->reading()) != passes_.session->reading())
    emit readingChanged();
}

void Workbench::setLoadOptions(const LoadOptions& options) {
  if (std::exchange(loadOptions_, options) == options)
    return;
  rerunAfresh();
  emit readingChanged();
}

void Workbench::setPipeline(const Pipeline& pipeline) {
  if (pipeline == pipeline_)
    return;
  pipeline_ = pipeline;
  pipelineBeforeReproducer_.reset();
  rerunAfresh();
  emit pipelineChanged();
}

void Workbench::setBaseline(const Pipeline& baseline) {
  runFiles_.add(filesReadBy({}, baseline));
  if (std::exchange(baseline_, baseline) != baseline)
    emit baselineChanged();
}

void Workbench::setBreakpoint(const Breakpoint& breakpoint) {
  if (std::exchange(breakpoint_, breakpoint) != breakpoint)
    emit breakpointChanged();
}

void Workbench::setTargetChoice(const TargetChoice& choice) {
  targetChoice_ = choice;
  checksByItself_ = true;
  check();
  emit targetChanged();
}

QStringList Workbench::inputFiles() const {
  QStringList files =
      document_.files() + filesReadBy(loadOptions_, pipeline_) + filesReadBy({}, baseline_);
  for (const GivenInput& input : trials_.setup().inputs.given)
    files += input.path;
  return files;
}

Target Workbench::target() const {
  return applyChoice(report_ ? report_->target : defaultTarget(), targetChoice_);
}

void Workbench::rerun() {
  if (!document_.isOpen())
    return;
  quietTyping_.stop();
  checking_.drop();
  passes_.pages.reset();
  inside_.pages.reset();
  inside_ = {};
  isInside_ = false;
  entering_.reset();
  // An export may keep the old session going.
  if (passes_.session)
    passes_.session->disconnect(this);
  runFiles_.startRun(filesReadBy(loadOptions_, pipeline_) + filesReadBy({}, baseline_));
  passes_.session = Session::start({document_.hasFile() ? document_.path() : document_.fileName(),
                                    document_.source().bytes,
                                    pipeline_,
                                    targetChoice_,
                                    "last",
                                    {},
                                    loadOptions_,
                                    omissions_},
                                   limits_);
  passes_.pages = std::make_unique<PageStore>(*passes_.session);
  connect(passes_.session.get(), &Session::planChanged, this, &Workbench::announceSteps);
  connect(passes_.session.get(), &Session::stepFinished, this, &Workbench::addStep);
  connect(passes_.session.get(), &Session::sandboxRefused, this, &Workbench::sandboxRefused);
  connect(passes_.session.get(), &Session::ended, this, [this] { runFiles_.endRun(); });
  connect(passes_.session.get(), &Session::ended, this, &Workbench::takeReading);
  connect(passes_.session.get(), &Session::ended, this, &Workbench::announceSteps);
  connect(passes_.session.get(), &Session::ended, this, &Workbench::runEnded);

  passes_.steps.clear();
  report_ = Report{target(), {}};
  checksByItself_ = false;
  announced_.reset();
  emit runStarted();
  updateProblems();
  announceSteps();
  selection_.follow(passes_.session);
  trials_.follow(passes_.session, limits_);
}

const Step* Workbench::step(StepIndex index) const {
  return index.value >= 0 && index.value < steps().size() ? &steps()[index.value] : nullptr;
}

void Workbench::requestPage(StepIndex step, Wanted wanted, Reply<PagePtr> reply) {
  level().pages->request(step, std::move(wanted), std::move(reply));
}

void Workbench::addStep(const Step& step) {
  passes_.steps += step;
  if (step.index.value == 0) {
    takeReading();
    // A preset's validation checks the input only as the first pass.
    checksByItself_ |= step.stopsRun() || !passPlan().value(1).reportsFindings();
    if (checksByItself_)
      check();
  }
  if (step.report)
    return setReport(checksByItself_ ? report_ : *step.report);
  updateProblems();
  announceSteps();
}

void Workbench::check() {
  if (!passes_.steps.isEmpty() && passes_.steps.first().hasIr)
    passes_.session->ask(protocol::AskReport{{}, targetChoice_}, checking_.renew(),
                         [this](Result<Report> report) { setReport(std::move(report)); });
}

void Workbench::setReport(Result<Report> report) {
  report_ = std::move(report);
  for (Step& step : passes_.steps)
    if (report_)
      step.replaceReport(*report_);
  updateProblems();
  emit targetChanged();
  announceSteps();
}

void Workbench::updateProblems() {
  QList<Problem> problems = problemsOf(steps(), report_ ? *report_ : Report());
  // It is no problem that MLIR cannot check what it only has as text.
  if (!report_ && reading_.kind == InputKind::Parsed)
    problems.prepend({.message = "the input could not be checked: " + report_.error().message});
  if (problems == problems_)
    return;
  shownProblem_ = shownProblem_ < 0 ? -1 : problems.indexOf(problems_[shownProblem_]);
  problems_ = problems;
  emit problemsChanged();
}

void Workbench::announceSteps() {
  emit stepsChanged();
  const std::pair state(current(), step(current()) != nullptr || !isRunning());
  if (std::exchange(announced_, state) != state)
    emit currentChanged();
}

StepIndex Workbench::Level::lastReachable() const {
  return {std::max<int>(
      0, (session && session->isRunning() ? session->plan().size() : steps.size()) - 1)};
}

void Workbench::goTo(StepIndex step) {
  entering_.reset();
  level().place = std::clamp(step, StepIndex{}, lastReachable());
  announceSteps();
}

void Workbench::setHidesUnchanged(bool hides) {
  hidesUnchanged_ = hides;
  emit stepsChanged();
}

void Workbench::setShowsOnlyTouching(bool only) {
  showsOnlyTouching_ = only;
  emit stepsChanged();
}

bool Workbench::isHidden(StepIndex index) const {
  const Step* over = step(index);
  if (!over || index.value == 0 || index == current())
    return false;
  const History& history = selection_.history();
  if (showsOnlyTouching_ && !history.relatives.isEmpty() && index <= history.horizon)
    return !history.isTouchedBy(index);
  return hidesUnchanged_ && !over->changed && over->status == StepStatus::Ok &&
         over->diagnostics.isEmpty() && over->printed.isEmpty();
}

std::optional<StepIndex> Workbench::shownBeside(StepIndex step, int direction) const {
  for (step.value += direction; step.value >= 0 && step <= lastReachable(); step.value += direction)
    if (!isHidden(step))
      return step;
  return std::nullopt;
}

void Workbench::showProblem(int index) {
  const Problem problem = problems_[index];
  shownProblem_ = index;
  goTo(problem.step);
  const OpId op = problem.subject.op;
  selection_.pick(
      {problem.step, op == OpId::None ? QList<OpId>() : QList{op}, problem.subject.source});
  emit problemShown(problem);
}

void Workbench::showProblemBeside(int direction) {
  const int count = static_cast<int>(problems_.size());
  showProblem(direction > 0 ? (shownProblem_ + 1) % count
                            : (std::max(shownProblem_, 0) + count - 1) % count);
}

} // namespace passlens
