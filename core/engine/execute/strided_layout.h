#pragma once

#include "core/model/tensor/tensor.h"

#include <mlir/IR/BuiltinTypes.h>

namespace passlens {

/// Places the elements of a memref in a flat buffer.
struct StridedLayout {
  qint64 offset = 0;
  Shape strides;
  /// Counts the elements of the buffer.
  qint64 span = 0;
};

/// Chooses what the type leaves dynamic. Returns nullopt for a negative or unstrided layout.
std::optional<StridedLayout> layoutOf(mlir::MemRefType type, const Shape& sizes);

/// Returns the flat buffer that holds a tensor's elements in a layout.
Tensor laidOut(const Tensor& tensor, const StridedLayout& layout);

} // namespace passlens
