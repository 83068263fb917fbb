#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

enum class Similarity { Different, SameButForLocations, Identical };

/// Compares two ops and all that is in them. Unlike MLIR's OperationEquivalence it tells
/// `a + b` from `b + a`, as their text does, and it is safe on IR that does not verify.
Similarity compareIr(mlir::Operation* left, mlir::Operation* right);

/// Compares the ops' names, attributes and properties, but not their operands, types or regions.
bool haveSameAttributes(mlir::Operation& left, mlir::Operation& right);

} // namespace passlens
