#pragma once

#include "core/engine/execute/runtime.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Sets LLVM up for this machine, and loads MLIR's runner libraries. Later calls do nothing.
void prepareJit();

/// Compiles a module in the LLVM dialect, and runs its entry. Only heavy work repays the
/// time that vectorising takes. Throws an ExecutionFailure.
void compileAndRun(mlir::ModuleOp module, bool isHeavy, Runtime& runtime, Execution& execution);

} // namespace passlens
