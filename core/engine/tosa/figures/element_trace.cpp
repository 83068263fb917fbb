#include "core/engine/tosa/figures/element_trace.h"

#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Tosa/IR/TosaOps.h>
#include <mlir/Dialect/Tosa/Utils/ConversionUtils.h>

#include <numeric>

namespace passlens {

Shape drawnShapeOf(mlir::Value tensor) {
  Shape shape = shapeOf(tensor.getType()).value_or(Shape());
  for (qint64& extent : shape)
    extent = extent < 0 ? 1 : extent;
  return shape;
}

Shape constantShapeOf(mlir::Value shape) {
  llvm::SmallVector<int64_t> numbers;
  mlir::tosa::getConstShapeValues(shape.getDefiningOp(), numbers);
  return {numbers.begin(), numbers.end()};
}

std::optional<Element> sourceOf(Element element) {
  namespace tosa = mlir::tosa;
  Shape& position = element.position;
  while (true) {
    const Shape shape = drawnShapeOf(element.tensor);
    for (const auto [index, extent] : llvm::zip(position, shape))
      if (index < 0 || index >= extent)
        return std::nullopt;
    mlir::Operation* op = element.tensor.getDefiningOp();
    if (!mlir::isa_and_present<tosa::ReshapeOp, tosa::TransposeOp, tosa::ReverseOp, tosa::SliceOp,
                               tosa::PadOp>(op))
      return element;
    element.tensor = op->getOperand(0);
    if (mlir::isa<tosa::ReshapeOp>(op)) {
      const Shape strides = stridesOf(shape);
      position = positionOf(
          std::inner_product(position.begin(), position.end(), strides.begin(), qint64{0}),
          drawnShapeOf(element.tensor));
    } else if (auto transpose = mlir::dyn_cast<tosa::TransposeOp>(op)) {
      const Shape permuted = position;
      for (const auto [axis, index] : llvm::zip(transpose.getPerms(), permuted))
        position[axis] = index;
    } else if (auto reverse = mlir::dyn_cast<tosa::ReverseOp>(op)) {
      position[reverse.getAxis()] = shape[reverse.getAxis()] - 1 - position[reverse.getAxis()];
    } else {
      const Shape amounts = constantShapeOf(op->getOperand(1));
      for (qsizetype axis = 0; axis < position.size(); ++axis)
        position[axis] += mlir::isa<tosa::SliceOp>(op) ? amounts[axis] : -amounts[2 * axis];
    }
  }
}

} // namespace passlens
