#include "core/engine/codegen/finishing.h"

#include "core/engine/execute/failure.h"
#include "core/engine/execute/jit.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

namespace passlens {

mlir::ModuleOp innermostModuleOf(mlir::ModuleOp module) {
  while (llvm::hasSingleElement(*module.getBody()) &&
         mlir::isa<mlir::ModuleOp>(module.getBody()->front()))
    module = mlir::cast<mlir::ModuleOp>(module.getBody()->front());
  return module;
}

void refuseTosa(mlir::ModuleOp module) {
  mlir::Operation* first = nullptr;
  // A constant is named only if there is no other op.
  module->walk([&](mlir::Operation* op) {
    if (op->getName().getDialectNamespace() == "tosa" &&
        (!first || (first->getNumOperands() == 0 && op->getNumOperands() > 0)))
      first = op;
  });
  if (first)
    throw ExecutionFailure{
        {failureOf(
             opNameOf(first), subjectIn(first->getLoc()),
             "is still TOSA, so this step has no machine code; the pipeline to-llvm lowers it")
             .error.message,
         Fault::Ir}};
}

bool finishLowering(mlir::ModuleOp module) {
  const std::vector<mlir::Operation*> left = untranslatableOpsOf(module);
  if (left.empty())
    return false;
  refuseTosa(module);
  const bool hasTensors = llvm::any_of(left, [](mlir::Operation* op) {
    return llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>);
  });
  dropSigns(module);
  runOrRefuse(module, "convert-elementwise-to-linalg");
  // A pipeline that has bufferized has made its own choice of what to free.
  lowerForExecution(module, hasTensors ? Freeing::Added : Freeing::AsWritten);
  checkAllIsLowered(module);
  return true;
}

std::vector<DetachedGlobal> detachLargeGlobals(mlir::ModuleOp module) {
  constexpr int64_t mostElementsKept = 4096;
  std::vector<DetachedGlobal> detached;
  for (auto global : module.getOps<mlir::LLVM::GlobalOp>()) {
    const auto values = mlir::dyn_cast_if_present<mlir::ElementsAttr>(global.getValueOrNull());
    if (!mlir::isa_and_present<mlir::DenseIntOrFPElementsAttr, mlir::DenseResourceElementsAttr>(
            values) ||
        values.getNumElements() <= mostElementsKept || !elementTypeOf(values.getType()) ||
        mlir::isa<mlir::VectorType>(values.getType()))
      continue;
    // LLVM does fold a load from a constant that is all zeros.
    if (const auto dense = mlir::dyn_cast<mlir::DenseElementsAttr>(values);
        dense && dense.isSplat() && llvm::all_of(dense.getRawData(), std::logical_not()))
      continue;
    detached.push_back({global, values});
    global.removeValueAttr();
    global.setLinkage(mlir::LLVM::Linkage::External);
    global.setDsoLocal(false);
  }
  return detached;
}

} // namespace passlens
