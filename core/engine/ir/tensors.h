#pragma once

#include "core/model/tensor/tensor.h"

#include <mlir/IR/BuiltinAttributes.h>

namespace passlens {

/// Returns the type of a number, or of the elements of a tensor, memref, vector or shape. A
/// quantized type gives its storage type. Returns nullopt for what a Tensor cannot hold.
std::optional<ElementType> elementTypeOf(mlir::Type type);

/// Returns nullopt if unranked. A dynamic extent is negative, and a number has an empty shape.
std::optional<Shape> shapeOf(mlir::Type type);

/// Replaces signed, unsigned and quantized integers in a type by signless ones.
mlir::Type signless(mlir::Type type);

/// The result may share the attribute's data, and so must not outlive the context.
Tensor tensorOf(mlir::DenseElementsAttr constant, const ElementType& type);
mlir::DenseElementsAttr constantOf(const Tensor& tensor, mlir::ShapedType type);

} // namespace passlens
