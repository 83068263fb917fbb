#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Runs passes as text spells them, and throws an ExecutionFailure with MLIR's first error.
void runOrRefuse(mlir::ModuleOp module, const std::string& pipeline);

/// Makes unsigned and quantized types signless, which the arith dialect needs.
void dropSigns(mlir::ModuleOp module);

/// Takes a program without TOSA, or arithmetic on whole tensors, to the LLVM dialect, with math as
/// exact as libm's.
void lowerForExecution(mlir::ModuleOp module);

} // namespace passlens
