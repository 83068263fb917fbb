#include "core/engine/execute/strided_layout.h"

#include <numeric>

namespace passlens {

std::optional<StridedLayout> layoutOf(mlir::MemRefType type, const Shape& sizes) {
  if (type.getLayout().isIdentity())
    return StridedLayout{0, stridesOf(sizes), countOf(sizes)};
  if (!type.isStrided())
    return std::nullopt;
  const auto [strides, offset] = type.getStridesAndOffset();
  StridedLayout layout{mlir::ShapedType::isDynamic(offset) ? 0 : offset, Shape(sizes.size()), 1};
  // A dynamic stride steps over all that the other dimensions span.
  for (const bool isDynamic : {false, true}) {
    for (qsizetype axis = sizes.size() - 1; axis >= 0; --axis) {
      if (mlir::ShapedType::isDynamic(strides[axis]) != isDynamic)
        continue;
      layout.strides[axis] = isDynamic ? layout.span : strides[axis];
      layout.span += std::max<qint64>(sizes[axis] - 1, 0) * layout.strides[axis];
    }
  }
  layout.span += layout.offset;
  const bool isNegative =
      layout.offset < 0 ||
      std::ranges::any_of(layout.strides, [](qint64 stride) { return stride < 0; });
  return isNegative ? std::nullopt : std::optional(layout);
}

Tensor laidOut(const Tensor& tensor, const StridedLayout& layout) {
  if (layout.offset == 0 && layout.strides == stridesOf(tensor.shape))
    return {tensor.type, {tensor.count()}, tensor.data};
  Tensor flat = Tensor::make(tensor.type, {layout.span});
  const qint64 size = tensor.type.bytes();
  for (qint64 index = 0; index < tensor.count(); ++index) {
    const Shape position = positionOf(index, tensor.shape);
    const qint64 place =
        std::inner_product(position.begin(), position.end(), layout.strides.begin(), layout.offset);
    std::copy_n(tensor.data.constData() + (index * size), size, flat.data.data() + (place * size));
  }
  return flat;
}

} // namespace passlens
