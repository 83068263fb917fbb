#include "core/engine/sources/pass_source.h"

#include "core/engine/ir/diagnostics.h"
#include "core/engine/ir/elapsed.h"
#include "core/engine/passes/planner.h"
#include "core/engine/queries/check_lines.h"
#include "core/engine/sources/recorded_values.h"
#include "core/engine/sources/why_not.h"
#include "core/engine/tosa/tosa.h"

#include <mlir/IR/Verifier.h>

namespace passlens {

OpenedSource openPasses(SourceRequest& request) {
  const auto input = request.parse();
  return input ? OpenedSource(std::make_unique<PassSource>(request, **input)) : input.error();
}

Result<> PassSource::run() {
  request_.announce({});
  const auto ran = runUpTo(request_.run.stopAfter, /*keepsModule=*/false);
  return ran ? Result<>() : ran.error();
}

Result<bool> PassSource::runUpTo(std::optional<StepIndex> last, bool keepsModule) {
  const QList<RunLine> checked = checkedRunLines();
  const QByteArray test =
      checked.isEmpty() ? QByteArray() : QByteArrayView(request_.config.source).toByteArray();
  request_.releaseText();
  if (!input_.loaded.module) {
    request_.send(Step{.status = StepStatus::Failed,
                       .milliseconds = request_.parseMilliseconds,
                       .diagnostics = input_.diagnostics});
    return false;
  }
  module_ = sharedModule(std::move(input_.loaded.module));
  const auto plan = request_.planFor(*input_.context, module());
  if (!plan)
    return plan.error();
  request_.send(protocol::Planned{plan_ = *plan});
  loadDialectsOf(plan_, *input_.context);
  recording_.keepWithin(request_.run.snapshotBytes, std::bind_front(&PassSource::replay, this));
  recorder_.emplace(module_, recording_, Recorder::Settings{input_.resources.get(), [this] {
                                                              passMilliseconds_ =
                                                                  elapsedMilliseconds(passTimer_);
                                                              request_.send(protocol::PassEnded{});
                                                            }});

  const int count = std::min<int>(plan_.size(), last ? last->value + 1 : INT_MAX);
  for (int index = 0; index < count; ++index) {
    if (index + 1 == count && !keepsModule)
      recorder_->expectLastStep();
    passTimer_.start();
    Step step = index == 0                       ? recordInput()
                : plan_[index].reportsFindings() ? runValidation()
                                                 : runPass(plan_[index]);
    for (const RunLine& command :
         index + 1 == plan_.size() && !step.stopsRun() ? checked : QList<RunLine>())
      step.diagnostics += runCheckLines(test, command, recording_.latest(), lineage_);
    request_.send(step);
    if (step.stopsRun())
      return false;
  }
  return true;
}

QList<RunLine> PassSource::checkedRunLines() const {
  // The CHECK lines of a split file are about its parts one by one.
  const bool isAsTested = request_.run.until == "last" &&
                          (request_.info.parts.isEmpty() || request_.config.loading.part > 0);
  QList<RunLine> lines = isAsTested ? request_.info.runLines : QList<RunLine>();
  lines.removeIf([&](const RunLine& line) {
    return !line.checkFlags || !line.refusal.isEmpty() ||
           line.pipeline.passes != request_.config.pipeline.passes;
  });
  return lines;
}

Step PassSource::recordedStep() const {
  const RecordedStep& recorded = recorder_->latest();
  Step step{.index = recorded.index,
            .status = recorded.hasSucceeded ? StepStatus::Ok : StepStatus::Failed,
            .changed = recorded.index.value > 0 && recorded.toPrevious == Similarity::Different,
            .milliseconds = passMilliseconds_,
            .sharesListing = recorded.toPrevious == Similarity::Identical && recorded.hasSucceeded,
            .fingerprint = recorded.fingerprint};
  setOpCounts(step, recorded.counts);
  for (const Attempt& attempt : recorded.applied)
    step.patterns += patternNameOf(attempt);
  step.patterns.removeDuplicates();
  step.patterns.sort();
  return step;
}

Step PassSource::recordInput() {
  recorder_->recordInput(std::exchange(input_.loaded.positions, SourcePositions()), input_.isValid);
  Step step = recordedStep();
  step.milliseconds = request_.parseMilliseconds;
  // The snapshot's stamps lead from the verifier's errors to their ops.
  DiagnosticLog log;
  if (!input_.isValid)
    std::ignore = mlir::verify(recording_.latest().module());
  step.diagnostics =
      input_.diagnostics + diagnosticsOf(log.take(), lineage_, request_.config.fileName);
  pointAtObstacles(step);
  return step;
}

void PassSource::pointAtObstacles(Step& input) {
  for (Finding& obstacle : input_.obstacles) {
    const Position place = obstacle.subject.source;
    for (const OpId op : lineage_.inputOpsAt(place))
      if (obstacle.subject.op == OpId::None ||
          lineage_.lifetimeOf(op).priority > lineage_.lifetimeOf(obstacle.subject.op).priority)
        obstacle.subject.op = op;
    for (Diagnostic& diagnostic : input.diagnostics)
      if (diagnostic.subject.source == place && diagnostic.severity == Severity::Error)
        diagnostic.message = QString("'%1' op %2").arg(obstacle.opName, obstacle.message);
  }
}

Step PassSource::runValidation() {
  Report report = validate(recording_.latest().module(), true, request_.config.target, lineage_);
  if (recorder_->latest().index.value == 0)
    addObstacles(report, input_.obstacles);
  recorder_->recordAsOneStep([] { return true; });
  Step step = recordedStep();
  step.status = report.findings.isEmpty() ? StepStatus::Ok : StepStatus::Findings;
  step.report = std::move(report);
  return step;
}

Step PassSource::runPass(const PassSpec& pass) {
  const Snapshot before = recording_.latest();
  const StepIndex index = recorder_->latest().index.next();
  const QList<DisabledPattern>& disabled = request_.config.disabledPatterns;
  QList<int> disabledMet;
  std::vector<DiagnosticLog::Entry> messages;
  if (auto isDisabled = disablerOf(disabled, index, &disabledMet)) {
    // Only a RewriteLog can disable patterns. It costs time, and keeps the pass to one thread.
    RewriteLog log(recorder_->tracker(), {lineage_.count(), std::move(isDisabled)});
    recorder_->recordAsOneStep([&] {
      bool hasSucceeded = false;
      log.watch([&] { hasSucceeded = runOnThisThread(pass, module()); });
      return hasSucceeded;
    });
    messages = log.allDiagnostics();
  } else {
    auto manager = mlir::PassManager::on<mlir::ModuleOp>(input_.context.get());
    // `makePlan` has already checked that the pass can be added.
    std::ignore = addPass(manager, pass);
    recorder_->attachTo(manager);
    DiagnosticLog log;
    const auto run = [&] { return mlir::succeeded(manager.run(module())); };
    // A named pipeline that could not be expanded is one step of several passes. A pass that fails
    // to initialize never reaches the instrumentation, so its step is recorded here.
    if (manager.size() != 1)
      recorder_->recordAsOneStep(run);
    else if (!run() && recorder_->latest().index != index)
      recorder_->recordAsOneStep([] { return false; });
    messages = log.take();
  }
  Step step = recordedStep();
  step.disabledPatternsMet = disabledMet;
  step.diagnostics = diagnosticsOf(messages, lineage_, request_.config.fileName);
  explainFailures(step, before, pass, disabled, lineage_);
  return step;
}

std::optional<Snapshot> PassSource::replay(const Snapshot& base, StepIndex from,
                                           StepIndex to) const {
  const SharedModule clone = sharedModule(cloneOf(base.module(), UseOrder::Kept));
  const DiagnosticLog heardBefore;
  const SideReplay aside;
  Fingerprinter fingerprinter;
  for (StepIndex step = from.next(); step <= to; step = step.next()) {
    const PassSpec& pass = plan_[step.value];
    if (pass.reportsFindings())
      continue;
    request_.reportProgress(static_cast<double>(step.value - from.value - 1) /
                            (to.value - from.value));
    const auto run = [&] { runOnThisThread(pass, clone->get()); };
    if (auto isDisabled = disablerOf(request_.config.disabledPatterns, step)) {
      OpTracker tracker(lineage_.sourceFinder(), clone->get());
      RewriteLog(tracker, {recording_.nextIdOf(step.previous()), std::move(isDisabled)}).watch(run);
    } else {
      Lineage::removeStamps(clone->get());
      run();
    }
    if (!recording_.restamp(clone->get(), fingerprinter.fingerprintOf(clone->get()), step))
      return std::nullopt;
  }
  return Snapshot{clone};
}

} // namespace passlens
