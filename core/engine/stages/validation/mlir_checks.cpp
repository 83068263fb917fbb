#include "core/engine/stages/validation/checks.h"
#include "core/engine/stages/validation/target_env.h"

#include <mlir/Dialect/Tosa/Transforms/Passes.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Pass/PassManager.h>

#include <set>

namespace passlens {
namespace {

bool concernsVariable(mlir::Operation* op) {
  return mlir::isa<mlir::tosa::VariableOp, mlir::tosa::VariableReadOp, mlir::tosa::VariableWriteOp>(
      op);
}

/// A clone of the module in which a cast, which no validator looks at, stands for each of some ops.
mlir::OwningOpRef<mlir::ModuleOp> cloneWithout(mlir::ModuleOp module, const OpSet& skipped) {
  mlir::IRMapping twins;
  mlir::OwningOpRef<mlir::ModuleOp> clone = mlir::cast<mlir::ModuleOp>(module->clone(twins));
  module->walk([&](mlir::Operation* op) {
    if (!skipped.contains(op))
      return;
    mlir::Operation* twin = twins.lookup(op);
    mlir::OpBuilder builder(twin);
    twin->replaceAllUsesWith(mlir::UnrealizedConversionCastOp::create(
        builder, twin->getLoc(), twin->getResultTypes(), mlir::ValueRange()));
    twin->erase();
  });
  return clone;
}

std::vector<DiagnosticLog::Entry> validatorErrors(mlir::ModuleOp module, const OpSet& skipped) {
  // Under a target that allows everything, no other violation comes first and hides these.
  const Target everything{"1.1.draft", "none", allProfiles(), allExtensions()};
  const auto clone = cloneWithout(module, skipped);
  (*clone)->setAttr(mlir::tosa::TargetEnvAttr::name, attributeOf(everything, module.getContext()));
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
  manager.enableVerifier(false);
  manager.addPass(mlir::tosa::createTosaValidation(
      {.strictOpSpecAlignment = true, .allowInvalidOpDatatypeCombinations = true}));
  DiagnosticLog log;
  (void)manager.run(*clone);
  return log.takeErrors();
}

/// The value of a constant that the validator may read: a zero point, a shift, a shape or indices.
mlir::Attribute smallValueOf(mlir::Operation* op) {
  const auto value =
      op ? op->getAttrOfType<mlir::ElementsAttr>(
               mlir::isa<mlir::tosa::ConstOp, mlir::tosa::ConstShapeOp>(op) ? "values" : "value")
         : nullptr;
  return value && (value.getNumElements() == 1 || value.getElementType().isIndex() ||
                   value.getElementType().isInteger(32))
             ? value
             : nullptr;
}

/// The ops in which the validator would see nothing that it has not seen in an earlier one.
OpSet repeatedOps(mlir::ModuleOp module, const OpSet& broken) {
  std::set<std::vector<const void*>> seen;
  OpSet repeated;
  module->walk([&](mlir::Operation* op) {
    if (op->getName().getDialectNamespace() != "tosa" || op->getNumRegions() > 0 ||
        op->getNumResults() == 0 || concernsVariable(op) || broken.contains(op) || smallValueOf(op))
      return;
    std::vector<const void*> key{op->getName().getAsOpaquePointer(),
                                 mlir::isa<mlir::tosa::ConstOp>(op)
                                     ? nullptr
                                     : op->getAttrDictionary().getAsOpaquePointer()};
    for (const mlir::Value operand : op->getOperands())
      key.insert(key.end(), {operand.getType().getAsOpaquePointer(),
                             smallValueOf(operand.getDefiningOp()).getAsOpaquePointer()});
    for (const mlir::Type type : op->getResultTypes())
      key.push_back(type.getAsOpaquePointer());
    if (!seen.insert(std::move(key)).second)
      repeated.insert(op);
  });
  return repeated;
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
  // The validator copies its tables for each op. Most models pass it, which a few ops can show.
  OpSet skipped = repeatedOps(module, broken);
  skipped.insert_range(broken);
  if (validatorErrors(module, skipped).empty())
    return {};

  OpSet illTyped;
  for (const DiagnosticLog::Entry& error : validatorErrors(module, broken)) {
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
