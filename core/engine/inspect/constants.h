#pragma once

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Operation.h>

namespace passlens {

/// Whether an op does nothing but hold a value.
bool isConstant(mlir::Operation* op);

/// The same constant with its values at hand. Null for weights that are elided.
mlir::DenseElementsAttr denseFormOf(mlir::Attribute constant);

/// The value of a constant op, or the initial value of a global or variable; else null.
mlir::Attribute valueHeldBy(mlir::Operation* op);

} // namespace passlens
