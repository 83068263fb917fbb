#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Runs a textual pass pipeline. On failure it throws an ExecutionFailure with MLIR's first error.
void runOrRefuse(mlir::ModuleOp module, const std::string& pipeline);

/// Makes unsigned and quantized types signless, which the arith dialect needs.
void dropSigns(mlir::ModuleOp module);

/// Lowers a program to the LLVM dialect, with math as exact as libm's. The program must have no
/// TOSA ops and no arithmetic on whole tensors.
void lowerForExecution(mlir::ModuleOp module);

} // namespace passlens
