#include "core/engine/tosa/validation/window.h"

#include <mlir/Dialect/Tosa/IR/TosaOps.h>

namespace passlens {

std::optional<Window> windowOf(mlir::Operation* op) {
  namespace tosa = mlir::tosa;
  if (mlir::isa<tosa::Conv3DOp>(op))
    return Window{
        {"d", "y", "x"}, {"d0", "d1", "top", "bottom", "left", "right"}, {"KD", "KH", "KW"}, 1};
  if (!mlir::isa<tosa::AvgPool2dOp, tosa::MaxPool2dOp, tosa::Conv2DOp, tosa::TransposeConv2DOp,
                 tosa::DepthwiseConv2DOp>(op))
    return std::nullopt;
  Window window{{"y", "x"}, {"top", "bottom", "left", "right"}, {"KH", "KW"}, 1};
  if (mlir::isa<tosa::AvgPool2dOp, tosa::MaxPool2dOp>(op))
    window.kernel.clear();
  if (mlir::isa<tosa::DepthwiseConv2DOp>(op))
    window.firstKernelDimension = 0;
  window.isTransposed = mlir::isa<tosa::TransposeConv2DOp>(op);
  return window;
}

llvm::ArrayRef<int64_t> arrayOf(mlir::Operation* op, const char* name) {
  const auto array = op->getInherentAttr(name).value_or(nullptr);
  return array ? mlir::cast<mlir::DenseI64ArrayAttr>(array).asArrayRef()
               : llvm::ArrayRef<int64_t>();
}

std::optional<qint64> extentOf(mlir::Value tensor, int dimension) {
  const auto type = mlir::dyn_cast<mlir::RankedTensorType>(tensor.getType());
  if (!type || dimension >= type.getRank() || type.isDynamicDim(dimension))
    return std::nullopt;
  return type.getDimSize(dimension);
}

} // namespace passlens
