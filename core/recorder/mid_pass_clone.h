#pragma once

#include "core/recorder/rewrite_log.h"

namespace passlens {

/// Clones an op that `log` is watching, as it would be if a running conversion ended here, and
/// stamps it with the log's ids. `newId` returns the id for an op that the log does not know, which
/// is passed with the stamp of its origin.
mlir::OwningOpRef<mlir::Operation*>
midPassCloneOf(mlir::Operation* root, const RewriteLog& log,
               llvm::function_ref<OpId(mlir::Operation*)> newId);

} // namespace passlens
