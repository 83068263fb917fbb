#pragma once

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// A pass may depend on the order of a value's uses, which MLIR's clone does not keep.
enum class UseOrder { Any, Kept };

/// Clones the module's functions in parallel, on the threads of its context.
mlir::OwningOpRef<mlir::ModuleOp> cloneOf(mlir::ModuleOp module, UseOrder order);

} // namespace passlens
