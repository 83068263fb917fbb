#pragma once

#include "core/engine/execute/runtime.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Sets LLVM up for this machine, and loads MLIR's runner libraries. Later calls do nothing.
void prepareJit();

/// Compiles a module in the LLVM dialect, and runs its entry. Throws an ExecutionFailure.
void compileAndRun(mlir::ModuleOp module, Runtime& runtime, Execution& execution);

} // namespace passlens
