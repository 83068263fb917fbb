#pragma once

#include "core/model/ids.h"

#include <mlir/IR/Operation.h>

// A stamp is an OpaqueLoc that holds an op's id and wraps its real location.

namespace passlens {

/// None unless the location itself is a stamp.
OpId idOfStamp(mlir::Location location);

mlir::Location unstamped(mlir::Location location);
/// The same, and adds each id that it took off to `stamps`, once.
mlir::Location unstamped(mlir::Location location, llvm::SmallVectorImpl<OpId>& stamps);
/// Passes hand an op's location on to block arguments too, which have no ids.
void unstampArgumentsOf(mlir::Operation* op);

void stamp(mlir::Operation* op, OpId id, mlir::Location realLocation);

} // namespace passlens
