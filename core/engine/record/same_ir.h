#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

enum class Likeness { Different, SameButForLocations, Identical };

/// Compares two ops and all that is in them. Unlike MLIR's OperationEquivalence it tells
/// `a + b` from `b + a`, as their text does, and it is safe on IR that does not verify.
Likeness compareIr(mlir::Operation* left, mlir::Operation* right);

/// Compares their names and properties too, but not their operands, types or regions.
bool haveSameAttributes(mlir::Operation& left, mlir::Operation& right);

/// A hash for each op of its address and all that it holds. Against it, one walk tells that a pass
/// has left a module untouched, as many do.
using Imprint = std::vector<size_t>;
Imprint imprintOf(mlir::Operation* root);
bool isUntouched(mlir::Operation* root, const Imprint& imprint);

} // namespace passlens
