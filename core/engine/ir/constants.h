#pragma once

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Operation.h>

namespace passlens {

/// Whether an op does nothing but hold a value.
bool isConstant(mlir::Operation* op);

/// Returns a constant as dense elements, or null if it has none, as with elided weights.
mlir::DenseElementsAttr denseFormOf(mlir::Attribute constant);

/// Returns the value of a constant op, the initial value of a global or variable, or null.
mlir::Attribute valueHeldBy(mlir::Operation* op);

} // namespace passlens
