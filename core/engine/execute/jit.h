#pragma once

#include "core/engine/execute/runtime.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Sets LLVM up for this machine, and loads MLIR's runner libraries. Later calls do nothing.
void prepareJit();

using Symbols = std::map<std::string, const void*>;

struct Compiled {
  std::shared_ptr<void> owner;
  /// The function named `entrySymbol`.
  void* entry = nullptr;
};

/// Compiles a module in the LLVM dialect. Only heavy work repays the time that vectorising takes.
/// Throws an ExecutionFailure.
Compiled compile(mlir::ModuleOp module, bool isHeavy, const Symbols& symbols = {});

/// The same for a program that has been given a runtime, and runs it.
void compileAndRun(mlir::ModuleOp module, bool isHeavy, Runtime& runtime, Execution& execution);

} // namespace passlens
