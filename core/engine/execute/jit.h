#pragma once

#include "core/engine/execute/runtime.h"

#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <mlir/IR/BuiltinOps.h>

namespace llvm {
class Module;
class OptimizationLevel;
class PipelineTuningOptions;
} // namespace llvm

namespace passlens {

/// Sets LLVM up for this machine, and loads MLIR's runner libraries. Later calls do nothing.
void prepareJit();

using Symbols = std::map<std::string, const void*>;

/// The host is detected once and early, since that may read files that the sandbox hides.
const llvm::orc::JITTargetMachineBuilder& hostMachine();

/// Binds undefined functions, such as a model's timing and logging hooks, to a no-op. A function
/// that returns a value or takes a memref may affect the result, so it is an error instead.
void skipMissingFunctions(mlir::ModuleOp module, Symbols& symbols, QStringList& notes);

/// Throws an ExecutionFailure for an op that cannot be translated to LLVM IR.
void checkAllIsLowered(mlir::ModuleOp module);

void runStandardPipeline(llvm::Module& module, llvm::TargetMachine& machine,
                         llvm::OptimizationLevel level, const llvm::PipelineTuningOptions& tuning);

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
