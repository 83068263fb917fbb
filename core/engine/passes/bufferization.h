#pragma once

#include <mlir/IR/BuiltinOps.h>

// one-shot-bufferize saves copies by an analysis that takes cubic time. Its option
// copy-before-write skips that, but then it crashes or hangs on a call with tensors, and stores an
// unwritten buffer into a variable.

namespace passlens {

/// Above this many tensor ops, the analysis takes longer than the copies that it saves.
inline constexpr int mostOpsAnalysed = 600;

int tensorOpCountOf(mlir::ModuleOp module);
bool hasCallWithTensors(mlir::ModuleOp module);
bool allowsCopyBeforeWrite(mlir::ModuleOp module);

/// Returns whether the module, which may be null, contains an op of type `Op`.
template <class Op>
bool holds(mlir::ModuleOp module) {
  return module && module.walk([](Op) { return mlir::WalkResult::interrupt(); }).wasInterrupted();
}

} // namespace passlens
