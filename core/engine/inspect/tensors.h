#pragma once

#include "core/model/tensor/tensor.h"

#include <mlir/IR/BuiltinAttributes.h>

namespace passlens {

/// Of a number, or of the elements of a tensor, memref, vector or shape. A quantized type is its
/// storage. Nothing for what a Tensor cannot hold.
std::optional<ElementType> elementTypeOf(mlir::Type type);

/// Negative where it is dynamic, empty for a number, and nothing if it is unranked.
std::optional<Shape> shapeOf(mlir::Type type);

/// The same with signless integers for unsigned and quantized ones, as compiled code wants it.
mlir::Type signless(mlir::Type type);

/// It may share the attribute's data, and so must not outlive the context.
Tensor tensorOf(mlir::DenseElementsAttr constant, const ElementType& type);
mlir::DenseElementsAttr constantOf(const Tensor& tensor, mlir::ShapedType type);

} // namespace passlens
