#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

// Functions are cloned side by side, on the threads of the context.

mlir::OwningOpRef<mlir::ModuleOp> quickCloneOf(mlir::ModuleOp module);

/// A clone in which every value has its uses in the same order, on which a pass may depend.
mlir::OwningOpRef<mlir::ModuleOp> exactCloneOf(mlir::ModuleOp module);

} // namespace passlens
