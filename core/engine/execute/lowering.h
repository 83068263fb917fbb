#pragma once

#include <mlir/IR/BuiltinOps.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

/// Runs a textual pass pipeline. On failure it throws an ExecutionFailure with MLIR's first error.
void runOrRefuse(mlir::ModuleOp module, const std::string& pipeline);

/// Makes unsigned and quantized types signless, which the arith dialect needs.
void dropSigns(mlir::ModuleOp module);

/// Erases what the entry does not reach, which need not be compiled and may not even compile.
void eraseUnreached(mlir::ModuleOp module, mlir::FunctionOpInterface entry);

enum class Freeing { Added, AsWritten };

/// Lowers a program to the LLVM dialect, with math as exact as libm's. The program must have no
/// TOSA ops and no arithmetic on whole tensors.
void lowerForExecution(mlir::ModuleOp module, Freeing freeing);

/// Returns the ops that cannot be translated to LLVM IR. Casts count only if there is no other.
std::vector<mlir::Operation*> untranslatableOpsOf(mlir::ModuleOp module);

} // namespace passlens
