#pragma once

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Returns the module itself, or the one that is all that it holds.
mlir::ModuleOp innermostModuleOf(mlir::ModuleOp module);

/// Throws an ExecutionFailure for a TOSA op, whose code would owe nothing to the user's compiler.
void refuseTosa(mlir::ModuleOp module);

/// Lowers whatever a pipeline has left, and returns whether there was any such op. It refuses TOSA.
bool finishLowering(mlir::ModuleOp module);

struct DetachedGlobal {
  mlir::LLVM::GlobalOp op;
  mlir::ElementsAttr values;
};

/// Makes large globals external. LLVM would take seconds over them, and could fold nothing.
std::vector<DetachedGlobal> detachLargeGlobals(mlir::ModuleOp module);

} // namespace passlens
