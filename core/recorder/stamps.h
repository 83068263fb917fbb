#pragma once

#include "core/model/common/op_id.h"

#include <mlir/IR/Operation.h>

// A stamp is an OpaqueLoc that holds an op's id and wraps its real location. The ops of a snapshot
// have stamps. IR that a pass is given has none, since a pass may look at locations.

namespace passlens {

mlir::Location stampOf(OpId id, mlir::Location realLocation);
/// Returns None unless the location is a stamp.
OpId idOfStamp(mlir::Location location);
mlir::Location unstamped(mlir::Location location);
/// Replaces any stamp that the op has.
void stampAs(mlir::Operation* op, OpId id);

} // namespace passlens
