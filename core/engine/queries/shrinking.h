#pragma once

#include "core/model/ir/reduction_candidate.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Lists the extents of a module's types and the bounds of its loops that are above 1, the largest
/// first.
QList<qint64> extentsIn(mlir::ModuleOp module);

/// Replaces an extent in all types, sizes and bounds at once, since most of those that are equal
/// must stay so. The result may not verify.
void applyShrink(mlir::ModuleOp module, Shrink shrink);

} // namespace passlens
