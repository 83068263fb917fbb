#pragma once

#include "core/model/tensor/tensor.h"

#include <mlir/IR/Value.h>

namespace passlens {

/// One element of a tensor.
struct Element {
  mlir::Value tensor;
  Shape position;
};

/// With 1 for a dynamic extent.
Shape drawnShapeOf(mlir::Value tensor);

/// The numbers of a tosa.const_shape.
Shape constantShapeOf(mlir::Value shape);

/// Follows an element back through TOSA's ops that only move elements. Nothing for padding, and
/// for a position outside the tensor.
std::optional<Element> sourceOf(Element element);

} // namespace passlens
