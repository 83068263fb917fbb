#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Frees each buffer after its last use, if it plainly stays within its block. MLIR's own
/// deallocation refuses programs that free some buffers themselves, or loop with branches.
void freeBuffers(mlir::ModuleOp module);

} // namespace passlens
