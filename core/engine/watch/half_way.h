#pragma once

#include "core/engine/watch/rewrite_log.h"

namespace passlens {

/// A clone of a module that `log` is watching, with the log's ids, and as it would be if a
/// conversion that is under way ended here. `newId` names an op that the log does not know, which
/// has the stamp of its origin.
mlir::OwningOpRef<mlir::ModuleOp> halfWayCloneOf(mlir::ModuleOp module, const RewriteLog& log,
                                                 llvm::function_ref<OpId(mlir::Operation*)> newId);

} // namespace passlens
