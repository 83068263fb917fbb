#include "core/engine/passes/bufferization.h"

#include <mlir/Dialect/MLProgram/IR/MLProgram.h>
#include <mlir/Dialect/Tosa/IR/TosaOps.h>
#include <mlir/Interfaces/CallInterfaces.h>

namespace passlens {

int tensorOpCountOf(mlir::ModuleOp module) {
  int count = 0;
  module.walk([&](mlir::Operation* op) {
    count += llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::TensorType>) ? 1 : 0;
  });
  return count;
}

bool hasCallWithTensors(mlir::ModuleOp module) {
  const auto stopAtTensors = [](mlir::CallOpInterface call) {
    const auto isTensor = llvm::IsaPred<mlir::TensorType>;
    return llvm::any_of(call->getOperandTypes(), isTensor) ||
                   llvm::any_of(call->getResultTypes(), isTensor)
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  return module && module.walk(stopAtTensors).wasInterrupted();
}

bool allowsCopyBeforeWrite(mlir::ModuleOp module) {
  return !hasCallWithTensors(module) && !holds<mlir::tosa::VariableWriteOp>(module) &&
         !holds<mlir::ml_program::GlobalStoreOp>(module);
}

} // namespace passlens
