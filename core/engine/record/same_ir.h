#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

enum class Likeness { Different, SameButForLocations, Identical };

/// Compares two ops and all that is in them. Unlike MLIR's OperationEquivalence it tells
/// `a + b` from `b + a`, as their text does, and it is safe on IR that does not verify.
Likeness compareIr(mlir::Operation* left, mlir::Operation* right);

/// And the same name.
bool haveSameAttributes(mlir::Operation& left, mlir::Operation& right);

} // namespace passlens
