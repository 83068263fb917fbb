#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/validation/checks.h"
#include "core/engine/tosa/validation/target_env.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Tosa/Transforms/Passes.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/Pass/PassManager.h>

#include <map>

namespace passlens {
namespace {

/// Clones the module, and replaces each op in `skipped` by one that the validator ignores.
mlir::OwningOpRef<mlir::ModuleOp> cloneWithout(mlir::ModuleOp module, const OpSet& skipped) {
  module.getContext()->loadDialect<mlir::arith::ArithDialect>();
  mlir::IRMapping twins;
  mlir::OwningOpRef<mlir::ModuleOp> clone = mlir::cast<mlir::ModuleOp>(module->clone(twins));
  module->walk([&](mlir::Operation* op) {
    if (!skipped.contains(op))
      return;
    // The validator asks whether an operand is a constant, and from which region it comes.
    mlir::Operation* twin = twins.lookup(op);
    mlir::OpBuilder builder(twin);
    const auto value = mlir::dyn_cast_if_present<mlir::TypedAttr>(valueHeldBy(op));
    const bool staysConstant =
        isConstant(op) && value && value.getType() == op->getResultTypes()[0];
    twin->replaceAllUsesWith(
        staysConstant
            ? mlir::arith::ConstantOp::create(builder, twin->getLoc(), value).getOperation()
            : mlir::UnrealizedConversionCastOp::create(
                  builder, twin->getLoc(), twin->getResultTypes(), twin->getOperands()));
    twin->erase();
  });
  return clone;
}

/// Returns a constant's value if the validator may read it as a zero point, shift, shape or index.
mlir::Attribute readValueOf(mlir::Operation* op) {
  const auto value = mlir::dyn_cast_if_present<mlir::ElementsAttr>(
      op && isConstant(op) ? valueHeldBy(op) : nullptr);
  return value && (value.getNumElements() == 1 || value.getElementType().isIndex() ||
                   value.getElementType().isInteger(32) || value.getElementType().isInteger(64))
             ? value
             : nullptr;
}

/// Maps each op that looks to the validator like an earlier op to the first such op.
llvm::DenseMap<mlir::Operation*, mlir::Operation*> repeatedOps(mlir::ModuleOp module,
                                                               const OpSet& skipped) {
  std::map<std::vector<const void*>, mlir::Operation*> firsts;
  llvm::DenseMap<mlir::Operation*, mlir::Operation*> repeated;
  // The walk does not enter a skipped op, since its regions are removed with it.
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (skipped.contains(op))
      return mlir::WalkResult::skip();
    if (op->getName().getDialectNamespace() != "tosa" || op->getNumRegions() > 0 ||
        op->getNumResults() == 0 || mlir::isa<mlir::tosa::VariableReadOp>(op) || readValueOf(op))
      return mlir::WalkResult::advance();
    std::vector<const void*> key{op->getName().getAsOpaquePointer(),
                                 mlir::isa<mlir::tosa::ConstOp>(op)
                                     ? nullptr
                                     : op->getAttrDictionary().getAsOpaquePointer()};
    for (const mlir::Value operand : op->getOperands()) {
      mlir::Operation* source = operand.getDefiningOp();
      key.insert(key.end(),
                 {operand.getType().getAsOpaquePointer(), readValueOf(source).getAsOpaquePointer(),
                  source && isConstant(source) ? module.getOperation() : nullptr});
    }
    for (const mlir::Type type : op->getResultTypes())
      key.push_back(type.getAsOpaquePointer());
    if (const auto [first, isNew] = firsts.try_emplace(std::move(key), op); !isNew)
      repeated[op] = first->second;
    return mlir::WalkResult::advance();
  });
  return repeated;
}

bool hasComputedShape(mlir::tosa::ResizeOp resize) {
  return !llvm::all_of(resize->getOperands().drop_front(), [](mlir::Value shape) {
    return shape.getDefiningOp<mlir::tosa::ConstShapeOp>();
  });
}

} // namespace

Rejections rejectionsOf(mlir::ModuleOp module, const Target& target, const OpSet& skipped,
                        const Findings& findings) {
  // Repeated ops are validated once: the validator copies its tables for each op, and few differ.
  const auto repeated = repeatedOps(module, skipped);
  OpSet absent = skipped;
  absent.insert_range(llvm::make_first_range(repeated));
  const auto clone = cloneWithout(module, absent);
  (*clone)->setAttr(mlir::tosa::TargetEnvAttr::name, attributeOf(target, module.getContext()));
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
  manager.enableVerifier(false);
  manager.addPass(mlir::tosa::createTosaValidation({.strictOpSpecAlignment = true}));
  DiagnosticLog log;
  (void)manager.run(*clone);

  Rejections rejections;
  for (const DiagnosticLog::Entry& error : log.takeErrors()) {
    mlir::Operation* op = findings.opAt(error.location);
    rejections[op] += withoutOpName(toQString(error.message), op);
  }
  for (const auto& [op, first] : repeated)
    if (const QStringList messages = rejections.lookup(first); !messages.isEmpty())
      rejections[op] = messages;
  module->walk([&](mlir::tosa::ResizeOp resize) {
    if (!skipped.contains(resize) && hasComputedShape(resize))
      rejections[resize] += "it fails, without a message, on a shape that is computed";
  });
  return rejections;
}

} // namespace passlens
