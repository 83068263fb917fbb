#include "core/engine/passes/planner.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/common/size_limits.h"
#include "core/model/common/words.h"

#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassRegistry.h>

namespace passlens {
namespace {

const mlir::PassRegistryEntry* registryEntryOf(const PassSpec& pass) {
  const std::string name = pass.name.toStdString();
  if (const auto* pipeline = mlir::PassPipelineInfo::lookup(name))
    return pipeline;
  return mlir::PassInfo::lookup(name);
}

Result<> addHere(mlir::OpPassManager& manager, const PassSpec& pass) {
  const mlir::PassRegistryEntry* entry = registryEntryOf(pass);
  if (!entry && pass.name.startsWith("test-"))
    return Error{QString("there is no pass named '%1': mlir-opt's test-* passes are built into "
                         "that tool, and are not in the MLIR library; use it as the opt tool")
                     .arg(pass.name)};
  if (!entry)
    return Error{QString("there is no pass named '%1'").arg(pass.name)};
  QString reason;
  const auto keepReason = [&](const llvm::Twine& message) {
    reason = QString::fromStdString(message.str()).remove("<Pass-Options-Parser>: ").trimmed();
    return mlir::failure();
  };
  if (mlir::failed(entry->addToPipeline(manager, pass.options.toStdString(), keepReason)))
    return Error{
        QString("cannot use '%1'%2").arg(textOf(pass), reason.isEmpty() ? "" : ": " + reason)};
  return {};
}

bool runsOn(mlir::RegisteredOperationName op, const mlir::Pass& pass) {
  // Only this protected method knows of a pass that needs an interface, such as any function.
  struct Access : mlir::Pass {
    using mlir::Pass::canScheduleOn;
  };
  bool (mlir::Pass::*canScheduleOn)(mlir::RegisteredOperationName) const = &Access::canScheduleOn;
  return (pass.*canScheduleOn)(op);
}

/// Returns the passes of a named pipeline, or nullopt if a textual pipeline cannot express them.
std::optional<QList<PassSpec>> expandNamedPipeline(const PassSpec& named) {
  // The sparsifier holds a pass with settings that are not options.
  if (named.name == "sparsifier")
    return std::nullopt;
  mlir::OpPassManager manager(named.nesting.isEmpty() ? "builtin.module"
                                                      : named.nesting.last().toStdString(),
                              mlir::OpPassManager::Nesting::Implicit);
  if (!addHere(manager, named))
    return std::nullopt;
  ByteStream text;
  llvm::interleaveComma(manager.getPasses(), text,
                        [&](mlir::Pass& pass) { pass.printAsTextualPipeline(text); });
  auto expanded = parsePipeline("any(" + QString::fromUtf8(text.take()) + ')');
  if (!expanded)
    return std::nullopt;
  for (PassSpec& pass : expanded->passes) {
    pass.nesting = named.nesting + pass.nesting;
    mlir::OpPassManager trial("builtin.module");
    if (!addPass(trial, pass))
      return std::nullopt;
  }
  return expanded->passes;
}

Result<QList<PassSpec>> stepsFor(mlir::MLIRContext& context, PassSpec pass, bool nestAsNeeded) {
  if (mlir::PassPipelineInfo::lookup(pass.name.toStdString())) {
    if (auto expanded = expandNamedPipeline(pass))
      return *expanded;
  } else if (pass.nesting.isEmpty()) {
    mlir::OpPassManager anywhere;
    if (auto added = addHere(anywhere, pass); !added)
      return added.error();
    if (const mlir::Pass& made = *anywhere.begin();
        !runsOn(*mlir::RegisteredOperationName::lookup("builtin.module", &context), made)) {
      pass.nesting = {toQString(made.getOpName().value_or("any"))};
      if (!nestAsNeeded)
        return Error{QString("'%1' cannot run on builtin.module: write %2, or give a bare list of "
                             "passes to have them nested")
                         .arg(pass.name, textOf(pass))};
    }
  }
  mlir::OpPassManager trial("builtin.module");
  if (auto added = addPass(trial, pass); !added)
    return added.error();
  return QList{pass};
}

} // namespace

Result<Plan> makePlan(mlir::MLIRContext& context, const Pipeline& pipeline, mlir::ModuleOp module) {
  Pipeline spelled = pipeline;
  if (pipeline.passes.size() > most::passes)
    return Error{"the pipeline is over the limit of " + grouped(most::passes) + " passes"};
  if (!pipeline.preset.isEmpty()) {
    spelled.passes = presetPasses(pipeline.preset, module);
    spelled.setExactFunctions(pipeline.exact);
  }
  Plan plan{inputPass()};
  for (const PassSpec& pass : spelled.passes) {
    auto steps = stepsFor(context, pass, pipeline.nestAsNeeded);
    if (!steps)
      return steps.error();
    plan += *steps;
  }
  return plan;
}

Result<> addPass(mlir::OpPassManager& onModule, const PassSpec& pass) {
  mlir::OpPassManager* manager = &onModule;
  for (const QString& anchor : pass.nesting)
    manager = anchor == "any" ? &manager->nestAny() : &manager->nest(anchor.toStdString());
  // A named pipeline that meets the wrong anchor ends the process, unless it may nest.
  if (mlir::PassPipelineInfo::lookup(pass.name.toStdString()))
    manager->setNesting(mlir::OpPassManager::Nesting::Implicit);
  return addHere(*manager, pass);
}

void loadDialectsOf(const Plan& plan, mlir::MLIRContext& context) {
  mlir::OpPassManager all("builtin.module");
  for (const PassSpec& pass : plan.sliced(1))
    if (!pass.reportsFindings())
      (void)addPass(all, pass);
  mlir::DialectRegistry dialects;
  all.getDependentDialects(dialects);
  context.appendDialectRegistry(dialects);
  for (const llvm::StringRef name : dialects.getDialectNames())
    context.getOrLoadDialect(name);
}

bool runOnThisThread(const PassSpec& pass, mlir::Operation* root, mlir::Operation* around) {
  if (pass.nesting.isEmpty()) {
    mlir::PassManager manager(root->getContext());
    // `makePlan` has already checked that the pass can be added.
    (void)addPass(manager, pass);
    const auto name = root->getRegisteredInfo();
    const bool fits = name && llvm::all_of(manager.getPasses(), [&](const mlir::Pass& one) {
                        return runsOn(*name, one);
                      });
    return !fits || mlir::succeeded(manager.run(root));
  }
  PassSpec inner = pass;
  const QString anchor = inner.nesting.takeFirst();
  std::vector<mlir::Operation*> anchors;
  for (mlir::Region& region : root->getRegions())
    for (mlir::Operation& op : region.getOps())
      if ((anchor == "any" ? op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>()
                           : opNameOf(&op) == anchor) &&
          (!around || op.isAncestor(around)))
        anchors.push_back(&op);
  bool hasSucceeded = true;
  for (mlir::Operation* op : anchors)
    hasSucceeded &= runOnThisThread(inner, op, around);
  return hasSucceeded;
}

} // namespace passlens
