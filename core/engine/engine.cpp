#include "core/engine/engine.h"

#include "core/engine/load/context.h"
#include "core/engine/load/loader.h"
#include "core/engine/qt_strings.h"
#include "core/engine/record/cloning.h"
#include "core/engine/record/same_ir.h"
#include "core/engine/stages/planner.h"
#include "core/engine/stages/validation/validation.h"
#include "core/engine/watch/why_not.h"
#include "core/model/formats/other_formats.h"
#include "core/model/formats/run_lines.h"
#include "core/model/formats/test_file.h"
#include "core/model/text/page.h"

#include <mlir/IR/Verifier.h>

#include <QElapsedTimer>

#include <future>

namespace passlens {
namespace {

double millisecondsOf(const QElapsedTimer& timer) {
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

} // namespace

Engine::Engine(protocol::Run request) : request_(std::move(request)) {}

void Engine::run(const Send& send) {
  const Result<> ran = runByKind(send);
  send(protocol::RunEnded{ran ? std::nullopt : std::optional(ran.error())});
}

Result<> Engine::runByKind(const Send& send) {
  if (auto names = checkNames(request_.target); !names)
    return names;
  const LoadOptions& options = request_.options;
  if (!request_.sourcePath.isEmpty()) {
    const auto mapped = MappedFile::open(request_.sourcePath);
    if (!mapped)
      return Error{QString("cannot read '%1': %2").arg(request_.fileName, mapped.error().message)};
    mapped_ = *mapped;
    request_.source = mapped_->bytes();
  }
  const QByteArray whole = isBinary(request_.source) ? QByteArray() : request_.source;
  const Log log = readLog(viewOf(whole), [this] { mapped_ ? mapped_->releasePages() : void(); });
  // One dump is a module that was copied from a log, header and all.
  if (log.dumps.size() > 1) {
    send(Reading{InputKind::Log});
    return followLog(log, request_, texts_, send);
  }
  if (auto loaded = options.optTool.isEmpty() ? loadPassPlugins(options) : Result<>(); !loaded)
    return loaded;
  Reading reading{.parts = partTitlesOf(whole),
                  .runLines = runLinesOf(whole, request_.fileName, options.optTool)};
  if (options.part != 0) {
    const auto part = onlyPart(whole, options.part);
    if (!part)
      return part.error();
    request_.source = *part;
  }
  if (options.optTool.isEmpty())
    return runOwnPasses(reading, log, send);
  reading.kind = InputKind::Tool;
  send(reading);
  return followTool(request_, texts_, send);
}

Result<Plan> Engine::plan(mlir::MLIRContext& context) const {
  auto plan = makePlan(context, request_.pipeline, *module_);
  if (!plan)
    return plan;
  const auto last = findStep(*plan, request_.until);
  if (last)
    plan->resize(last->value + 1);
  // A preset may yet gain the step, once the module is known.
  return last || (!module_ && !request_.pipeline.preset.isEmpty()) ? plan : last.error();
}

Result<> Engine::runOwnPasses(Reading reading, const Log& log, const Send& send) {
  // A wrong request is refused before a large file is read. A dialect plugin may bring passes.
  const auto planning = makeContextWith(request_.options);
  auto steps = planning ? plan(**planning) : planning.error();
  if (!steps) {
    send(reading);
    return steps.error();
  }
  send(protocol::Planned{*steps});

  QElapsedTimer timer;
  timer.start();
  auto input = loadInput(request_.fileName, request_.source, request_.options);
  if (!input)
    return input.error();
  input_ = std::move(*input);
  if (!input_.loaded.module && input_.reading.kind != InputKind::Foreign && !log.dumps.empty() &&
      !log.dumps[0].ir.empty() && !QByteArrayView(log.dumps[0].output).trimmed().isEmpty()) {
    send(Reading{InputKind::Log});
    return followLog(log, request_, texts_, send);
  }
  input_.reading.parts = std::move(reading.parts);
  input_.reading.runLines = std::move(reading.runLines);
  if (input_.reading.kind == InputKind::Foreign) {
    const Step step = readForeign(steps->size() > 1);
    send(input_.reading);
    send(protocol::Planned{{inputPass()}});
    send(step);
    return {};
  }
  request_.source.clear();
  mapped_.reset();
  send(input_.reading);
  Step step = adoptInput();
  step.milliseconds = millisecondsOf(timer);
  if (module_) {
    if (steps = plan(*input_.context); !steps)
      return steps.error();
    send(protocol::Planned{*steps});
    loadDialectsOf(*steps, *input_.context);
    recording_.keepWithin(request_.snapshotBytes, std::bind_front(&Engine::replay, this, *steps));
  }
  return runSteps(step, *steps, send);
}

Result<> Engine::runSteps(Step step, const Plan& plan, const Send& send) {
  const StepIndex last =
      request_.into ? request_.into->previous()
                    : request_.stopAfter.value_or(StepIndex{static_cast<int>(plan.size()) - 1});
  while (true) {
    record(step, step.stopsRun() || (step.index >= last && !request_.into));
    send(step);
    if (step.stopsRun() || step.index >= last)
      break;
    step = runPass(step.index.next(), plan[step.index.next().value], send);
  }
  if (!request_.into)
    return {};
  if (step.stopsRun() || request_.into->value >= plan.size())
    return Error{"the steps before this pass did not come out the same again", Fault::Engine};
  input_.context->disableMultithreading();
  lineage_.stamp(*module_);
  inside_ = std::make_unique<Inside>(*module_,
                                     Inside::Setup{plan[request_.into->value],
                                                   omissionsIn(*request_.into, request_.omissions),
                                                   request_.lastTry, request_.fileName},
                                     recording_);
  send(inside_->list());
  return {};
}

Step Engine::readForeign(bool wantsPasses) {
  Step step{.status = wantsPasses ? StepStatus::Failed : StepStatus::Ok,
            .diagnostics = input_.diagnostics};
  texts_.record(step, request_.source,
                [](const Sketch& sketch, size_t op) { return sketch.ops[op].position; });
  for (Diagnostic& diagnostic : step.diagnostics)
    diagnostic.subject.op =
        lineage_.inputOpsAt({diagnostic.subject.source.line, 0}).value(0, OpId::None);
  QStringList& unknown = input_.reading.unknownDialects;
  for (const OpCount& kind : step.opCounts)
    if (const QString dialect = kind.name.section('.', 0, 0);
        dialect != kind.name && !input_.context->getOrLoadDialect(dialect.toStdString()))
      unknown += dialect;
  unknown.removeDuplicates();
  return step;
}

Step Engine::adoptInput() {
  Step step{.status = input_.isValid ? StepStatus::Ok : StepStatus::Failed,
            .diagnostics = input_.diagnostics};
  module_ = std::move(input_.loaded.module);
  DiagnosticLog log;
  if (module_)
    tracker_.startFrom(
        lineage_.adoptInput(*module_, std::exchange(input_.loaded.positions, SourcePositions())));
  // No pass will see this module, and its stamps lead from the verifier's errors to ops.
  if (module_ && !input_.isValid) {
    lineage_.stamp(*module_);
    (void)mlir::verify(*module_);
  }
  step.diagnostics += diagnosticsOf(log.take(), lineage_, request_.fileName);
  for (Finding& obstacle : input_.obstacles) {
    const Position place = obstacle.subject.source;
    for (const OpId op : lineage_.inputOpsAt(place))
      if (obstacle.subject.op == OpId::None ||
          lineage_.lifeOf(op).standing > lineage_.lifeOf(obstacle.subject.op).standing)
        obstacle.subject.op = op;
    for (Diagnostic& diagnostic : step.diagnostics)
      if (diagnostic.subject.source == place && diagnostic.severity == Severity::Error)
        diagnostic.message = QString("'%1' op %2").arg(obstacle.opName, obstacle.message);
  }
  recording_.obstacles = input_.obstacles;
  return step;
}

Step Engine::runPass(StepIndex index, const PassSpec& pass, const Send& send) {
  Step step{.index = index};
  QElapsedTimer timer;
  if (pass.reportsFindings()) {
    timer.start();
    step.report = validate(recording_.latest().module(), true, request_.target, lineage_);
    if (index.value == 1)
      addObstacles(*step.report, recording_.obstacles);
    step.status = step.report->findings.isEmpty() ? StepStatus::Ok : StepStatus::Findings;
    step.milliseconds = millisecondsOf(timer);
    return step;
  }
  const QList<Omission> omissions = omissionsIn(index, request_.omissions);
  // A log costs time, and a pass that it watches has one thread.
  std::optional<RewriteLog> watching;
  if (!omissions.isEmpty())
    watching.emplace(tracker_, RewriteLog::Settings{lineage_.count(), omissions});
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(input_.context.get());
  // The plan has tried this already.
  (void)addPass(manager, pass);
  DiagnosticLog log;
  beginPassWork(lineage_);
  timer.start();
  bool hasSucceeded = false;
  if (const OpTracker::Scope tracking(tracker_, OpTracker::Scope::Threads::All); watching)
    watching->watch([&] { hasSucceeded = runOnThisThread(pass, *module_); });
  else
    hasSucceeded = mlir::succeeded(manager.run(*module_));
  step.milliseconds = millisecondsOf(timer);
  step.status = hasSucceeded ? StepStatus::Ok : StepStatus::Failed;
  step.patterns = endPassWork();
  send(protocol::PassEnded{});
  if (watching)
    for (const Omission& omission : watching->omissionsMet())
      step.omissionsMet += static_cast<int>(request_.omissions.indexOf(omission));
  if (isUntouched(*module_, imprint_)) {
    tracker_.startAgain();
  } else {
    imprint_.clear();
    TracedOps ops = tracker_.trace(*module_);
    lineage_.addStep(ops, index);
    tracker_.startFrom(ops);
  }
  step.diagnostics = diagnosticsOf(watching ? watching->allDiagnostics() : log.take(), lineage_,
                                   request_.fileName);
  explainFailures(step, recording_.latest(), pass, omissions, lineage_);
  return step;
}

void Engine::record(Step& step, bool isLast) {
  if (!module_)
    return;
  lineage_.countOps(step);
  const auto previous = step.index.value > 0 ? std::optional(recording_.latest()) : std::nullopt;
  // A replay needs the order of uses, which takes time to copy.
  const bool isBase = step.index.value == 0 || recording_.isLarge(step.ops);
  Snapshot snapshot = imprint_.empty() ? takeSnapshot(isLast, isBase) : *previous;
  const Likeness likeness = previous && snapshot.owner == previous->owner ? Likeness::Identical
                            : std::exchange(latestOpCount_, step.ops) == step.ops
                                ? compareIr(snapshot.module(), previous->module())
                                : Likeness::Different;
  if (likeness == Likeness::Identical)
    snapshot.owner = previous->owner;
  snapshot.isValid = !step.stopsRun();
  snapshot.nextId = lineage_.count();
  step.changed = previous && likeness == Likeness::Different;
  step.sharesListing = likeness == Likeness::Identical && !step.stopsRun();
  step.fingerprint = snapshot.fingerprint;
  recording_.add(std::move(snapshot), step.ops, isBase);
}

Snapshot Engine::takeSnapshot(bool isLast, bool isExact) {
  const mlir::ModuleOp module = *module_;
  auto hashing = std::async(std::launch::async, [&] {
    if (!isLast)
      imprint_ = imprintOf(module);
    return fingerprinter_.fingerprintOf(module);
  });
  // The fingerprint reads no location, so the module itself can be stamped meanwhile.
  mlir::OwningOpRef<mlir::ModuleOp> kept = isLast    ? std::move(module_)
                                           : isExact ? exactCloneOf(module)
                                                     : quickCloneOf(module);
  lineage_.stamp(*kept);
  return {.owner = sharedModule(std::move(kept)),
          .externalResources = input_.resources.get(),
          .fingerprint = hashing.get()};
}

std::optional<Snapshot> Engine::replay(const Plan& plan, const Snapshot& base, StepIndex from,
                                       StepIndex to) const {
  const auto module =
      std::make_shared<mlir::OwningOpRef<mlir::ModuleOp>>(exactCloneOf(base.module()));
  const DiagnosticLog heardBefore;
  const SideWork uncounted;
  Fingerprinter fingerprinter;
  for (StepIndex step = from.next(); step <= to; step = step.next()) {
    const PassSpec& pass = plan[step.value];
    if (pass.reportsFindings())
      continue;
    progress_(static_cast<double>(step.value - from.value - 1) / (to.value - from.value));
    const auto run = [&] { runOnThisThread(pass, **module); };
    if (const QList<Omission> omissions = omissionsIn(step, request_.omissions);
        omissions.isEmpty()) {
      Lineage::removeStamps(**module);
      run();
    } else {
      OpTracker tracker(lineage_, **module);
      RewriteLog(tracker, {recording_.nextIdOf(step.previous()), omissions}).watch(run);
    }
    if (!recording_.restamp(**module, fingerprinter.fingerprintOf(**module), step))
      return std::nullopt;
  }
  return Snapshot{module};
}

protocol::Answer Engine::answer(const protocol::Question& question, const Asker& asker) {
  progress_ = asker.hearProgress;
  return answerTo(question, asker, recording_, request_, inside_.get(), constants_);
}

} // namespace passlens
