#include "core/engine/engine.h"

#include "core/engine/answers.h"
#include "core/engine/load/context.h"
#include "core/engine/load/loader.h"
#include "core/engine/qt_strings.h"
#include "core/engine/record/same_ir.h"
#include "core/engine/stages/planner.h"
#include "core/engine/stages/validation/validation.h"

#include <mlir/IR/Verifier.h>

#include <QElapsedTimer>

namespace passlens {
namespace {

double millisecondsOf(const QElapsedTimer& timer) {
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void countOps(mlir::ModuleOp module, const Lineage& lineage, Step& step) {
  llvm::DenseMap<mlir::OperationName, int> counts;
  module->walk([&](mlir::Operation* op) {
    ++counts[op->getName()];
    ++step.ops;
    step.traced += lineage.isTraced(Lineage::idOf(op)) ? 1 : 0;
  });
  for (const auto& [name, count] : counts)
    step.opCounts += {toQString(name.getStringRef()), count};
  std::ranges::sort(step.opCounts, {}, &OpCount::name);
}

} // namespace

Engine::Engine(protocol::Run request) : request_(std::move(request)), context_(makeContext()) {}

void Engine::run(const Send& send) {
  const Result<> ran = runSteps(send);
  send(protocol::RunEnded{ran ? std::nullopt : std::optional(ran.error())});
}

Result<Plan> Engine::plan() const {
  auto plan = makePlan(*context_, request_.pipeline, *module_);
  if (!plan)
    return plan;
  const auto last = findStep(*plan, request_.until);
  if (last)
    plan->resize(last->value + 1);
  // A preset may yet gain the step, once the module is known.
  return last || (!module_ && !request_.pipeline.preset.isEmpty()) ? plan : last.error();
}

Result<> Engine::runSteps(const Send& send) {
  // A wrong request is refused before a large file is read.
  if (auto names = checkNames(request_.target); !names)
    return names;
  auto steps = plan();
  if (!steps)
    return steps.error();
  send(protocol::Planned{*steps});

  Step step = load();
  if (module_) {
    if (steps = plan(); !steps)
      return steps.error();
    send(protocol::Planned{*steps});
    loadDialectsOf(*steps);
  }
  const StepIndex last =
      request_.stopAfter.value_or(StepIndex{static_cast<int>(steps->size()) - 1});
  while (true) {
    record(step);
    send(step);
    if (step.stopsRun() || step.index >= last)
      return {};
    step = runPass(step.index.next(), (*steps)[step.index.next().value]);
  }
}

Step Engine::load() {
  QElapsedTimer timer;
  timer.start();
  DiagnosticLog log;
  LoadedModule loaded = loadModule(*context_, request_.fileName, std::exchange(request_.source, {}),
                                   externalResources_);
  module_ = std::move(loaded.module);
  if (module_)
    lineage_.adoptInput(*module_, loaded.positions);
  const bool isValid = module_ && mlir::succeeded(mlir::verify(*module_));
  return {.status = isValid ? StepStatus::Ok : StepStatus::Failed,
          .milliseconds = millisecondsOf(timer),
          .diagnostics = diagnosticsOf(log)};
}

// mlir-opt does this before its first pass. It also means that no pass changes the context's
// tables while the other thread reads them.
void Engine::loadDialectsOf(const Plan& plan) {
  mlir::OpPassManager all("builtin.module");
  for (const PassSpec& pass : plan.sliced(1))
    if (!pass.reportsFindings())
      (void)addPass(all, pass);
  mlir::DialectRegistry dialects;
  all.getDependentDialects(dialects);
  context_->appendDialectRegistry(dialects);
  for (const llvm::StringRef name : dialects.getDialectNames())
    context_->getOrLoadDialect(name);
}

Step Engine::runPass(StepIndex index, const PassSpec& pass) {
  Step step{.index = index};
  QElapsedTimer timer;
  if (pass.reportsFindings()) {
    timer.start();
    step.report = validate(*module_, true, request_.target, lineage_);
    step.status = step.report->findings.isEmpty() ? StepStatus::Ok : StepStatus::Findings;
    step.milliseconds = millisecondsOf(timer);
    return step;
  }
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(context_.get());
  // The plan has tried this already.
  (void)addPass(manager, pass);
  DiagnosticLog log;
  Lineage::beforePass(*module_, pass.name);
  timer.start();
  step.status = mlir::succeeded(manager.run(*module_)) ? StepStatus::Ok : StepStatus::Failed;
  step.milliseconds = millisecondsOf(timer);
  lineage_.afterPass(*module_, index);
  step.diagnostics = diagnosticsOf(log);
  return step;
}

void Engine::record(Step& step) {
  if (!module_)
    return;
  step.hasIr = true;
  countOps(*module_, lineage_, step);
  const bool hasSameSize = std::exchange(latestOpCount_, step.ops) == step.ops;
  const auto previous = recording_.snapshotOf(step.index.previous());
  const Likeness likeness =
      hasSameSize ? compareIr(*module_, previous->module()) : Likeness::Different;
  step.changed = step.index.value > 0 && likeness == Likeness::Different;

  Snapshot snapshot{nullptr, !step.stopsRun(), &externalResources_};
  if (likeness == Likeness::Identical)
    snapshot.owner = previous->owner;
  else
    snapshot.owner = std::make_shared<mlir::OwningOpRef<mlir::ModuleOp>>(
        step.stopsRun() ? module_.release() : module_->clone());
  recording_.add(std::move(snapshot));
}

QList<Diagnostic> Engine::diagnosticsOf(DiagnosticLog& log) const {
  QList<Diagnostic> diagnostics;
  for (const DiagnosticLog::Entry& entry : log.take()) {
    Subject subject = lineage_.subjectOf(entry.location);
    subject.op = lineage_.heirOf(subject.op, opNamedIn(entry.message));
    // The parser, and a block's arguments, point straight into the file.
    const auto place = mlir::dyn_cast<mlir::FileLineColLoc>(entry.location);
    if (place && toQString(place.getFilename()) == request_.fileName)
      subject.source = {static_cast<int>(place.getLine()), static_cast<int>(place.getColumn())};
    diagnostics += {entry.severity, subject, entry.message};
  }
  return diagnostics;
}

protocol::Answer Engine::answer(const protocol::Question& question) {
  return answerTo(question, recording_, request_.fileName);
}

} // namespace passlens
