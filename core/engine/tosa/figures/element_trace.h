#pragma once

#include "core/model/tensor/tensor.h"

#include <mlir/IR/Value.h>

namespace passlens {

/// One element of a tensor.
struct Element {
  mlir::Value tensor;
  Shape position;
};

/// Returns the tensor's shape, with 1 for each dynamic extent.
Shape drawnShapeOf(mlir::Value tensor);

/// Returns the values of a tosa.const_shape.
Shape constantShapeOf(mlir::Value shape);

/// Follows an element back through the TOSA ops that only move elements. Returns nullopt for
/// padding, and for a position outside the tensor.
std::optional<Element> sourceOf(Element element);

} // namespace passlens
