#include "core/engine/stages/validation/checks.h"
#include "core/engine/stages/validation/target_env.h"

#include <mlir/Dialect/Tosa/Transforms/Passes.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Pass/PassManager.h>

namespace passlens {
namespace {

bool concernsVariable(mlir::Operation* op) {
  return mlir::isa<mlir::tosa::VariableOp, mlir::tosa::VariableReadOp, mlir::tosa::VariableWriteOp>(
      op);
}

/// A clone of the module in which a cast, which no validator looks at, stands for each broken op.
mlir::OwningOpRef<mlir::ModuleOp> cloneWithout(mlir::ModuleOp module, const OpSet& broken) {
  mlir::IRMapping twins;
  mlir::OwningOpRef<mlir::ModuleOp> clone = mlir::cast<mlir::ModuleOp>(module->clone(twins));
  module->walk([&](mlir::Operation* op) {
    if (!broken.contains(op))
      return;
    mlir::Operation* twin = twins.lookup(op);
    mlir::OpBuilder builder(twin);
    twin->replaceAllUsesWith(mlir::UnrealizedConversionCastOp::create(
        builder, twin->getLoc(), twin->getResultTypes(), mlir::ValueRange()));
    twin->erase();
  });
  return clone;
}

} // namespace

OpSet checkWithVerifier(mlir::ModuleOp module, Ops ops, Findings& findings) {
  DiagnosticLog log;
  // The verifier stops at a function's first error, so each op is given to it alone too.
  (void)mlir::verify(module);
  OpSet broken;
  for (mlir::Operation* op : ops)
    if (mlir::failed(mlir::verify(op, /*verifyRecursively=*/false)))
      broken.insert(op);
  for (const DiagnosticLog::Entry& error : log.takeErrors()) {
    mlir::Operation* op = findings.opAt(error.location);
    if (!concernsVariable(op))
      findings.add(op,
                   error.message.contains("compile time resolvable") ? FindingKind::Constant
                                                                     : FindingKind::Other,
                   error.message);
    else if (!findings.has(op, FindingKind::Variable))
      findings.add(op, FindingKind::Variable, error.message);
  }
  return broken;
}

OpSet checkWithValidator(mlir::ModuleOp module, const OpSet& broken, Findings& findings) {
  // Under a target that allows everything, no other violation comes first and hides these.
  const Target everything{"1.1.draft", "none", allProfiles(), allExtensions()};
  const auto clone = cloneWithout(module, broken);
  (*clone)->setAttr(mlir::tosa::TargetEnvAttr::name, attributeOf(everything, module.getContext()));
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
  manager.enableVerifier(false);
  manager.addPass(mlir::tosa::createTosaValidation(
      {.strictOpSpecAlignment = true, .allowInvalidOpDatatypeCombinations = true}));
  DiagnosticLog log;
  (void)manager.run(*clone);

  OpSet illTyped;
  for (const DiagnosticLog::Entry& error : log.takeErrors()) {
    mlir::Operation* op = findings.opAt(error.location);
    if (error.message.contains("is not profile-aligned")) {
      illTyped.insert(op);
      findings.add(op, FindingKind::Profile, error.message);
    } else if (!concernsVariable(op)) {
      findings.add(op, FindingKind::Other, error.message);
    }
  }
  return illTyped;
}

} // namespace passlens
