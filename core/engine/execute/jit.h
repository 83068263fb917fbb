#pragma once

#include "core/engine/execute/runtime.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Sets LLVM up for this machine, and loads MLIR's runner libraries. Later calls do nothing.
void prepareJit();

using Symbols = std::map<std::string, const void*>;

struct Compiled {
  std::shared_ptr<void> owner;
  /// The address of the function named `entrySymbol`.
  void* entry = nullptr;
};

/// Compiles a module in the LLVM dialect, or throws an ExecutionFailure. Loops are vectorised only
/// if `isHeavy`, since light work does not repay the compile time.
Compiled compile(mlir::ModuleOp module, bool isHeavy, const Symbols& symbols = {});

/// Compiles a program against `symbols` and those of `runtime`, calls `onRunning`, and runs it.
void compileAndRun(mlir::ModuleOp module, bool isHeavy, Runtime& runtime, Symbols symbols,
                   const std::function<void()>& onRunning, Execution& execution);

} // namespace passlens
