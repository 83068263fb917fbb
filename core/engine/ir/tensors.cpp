#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Quant/IR/QuantTypes.h>
#include <mlir/Dialect/Tosa/IR/TosaOps.h>
#include <mlir/IR/TypeUtilities.h>

namespace passlens {

std::optional<ElementType> elementTypeOf(mlir::Type type) {
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  if (element.isIndex() || mlir::isa<mlir::tosa::shapeType>(element))
    return ElementType::integer(64);
  if (const auto quantized = mlir::dyn_cast<mlir::quant::QuantizedType>(element))
    return ElementType::integer(static_cast<int>(quantized.getStorageTypeIntegralWidth()),
                                !quantized.isSigned());
  if (const auto integer = mlir::dyn_cast<mlir::IntegerType>(element);
      integer && integer.getWidth() >= 1 && integer.getWidth() <= 64)
    return integer.getWidth() == 1
               ? ElementType::boolean()
               : ElementType::integer(static_cast<int>(integer.getWidth()), integer.isUnsigned());
  if (!mlir::isa<mlir::Float64Type, mlir::Float32Type, mlir::Float16Type, mlir::BFloat16Type,
                 mlir::Float8E5M2Type, mlir::Float8E4M3FNType>(element))
    return std::nullopt;
  auto real = mlir::cast<mlir::FloatType>(element);
  return ElementType{mlir::isa<mlir::Float8E4M3FNType>(real) ? ElementType::Kind::Finite
                                                             : ElementType::Kind::Float,
                     static_cast<int>(real.getWidth()),
                     static_cast<int>(real.getFPMantissaWidth()) - 1};
}

std::optional<Shape> shapeOf(mlir::Type type) {
  if (const auto shape = mlir::dyn_cast<mlir::tosa::shapeType>(type))
    return Shape{shape.getRank()};
  const auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  if (shaped && !shaped.hasRank())
    return std::nullopt;
  return shaped ? Shape(shaped.getShape().begin(), shaped.getShape().end()) : Shape();
}

mlir::Type signless(mlir::Type type) {
  if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(type))
    return shaped.clone(signless(shaped.getElementType()));
  if (const auto function = mlir::dyn_cast<mlir::FunctionType>(type))
    return function.clone(llvm::map_to_vector(function.getInputs(), signless),
                          llvm::map_to_vector(function.getResults(), signless));
  if (const auto quantized = mlir::dyn_cast<mlir::quant::QuantizedType>(type))
    return signless(quantized.getStorageType());
  return type.isInteger() ? mlir::IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth())
                          : type;
}

Tensor tensorOf(mlir::DenseElementsAttr constant, const ElementType& type) {
  const Shape shape = *shapeOf(constant.getType());
  // MLIR stores such elements as a Tensor does.
  if (type.fillsItsBytes()) {
    const QByteArray bytes =
        QByteArray::fromRawData(constant.getRawData().data(), std::ssize(constant.getRawData()));
    return constant.isSplat()
               ? gathered(type, bytes.constData(), stridedOffsets(shape, Shape(shape.size(), 0)))
               : Tensor{type, shape, bytes};
  }
  Tensor tensor = Tensor::make(type, shape);
  for (qint64 index = 0; const llvm::APInt& number : constant.getValues<llvm::APInt>())
    tensor.setInteger(index++, number.getSExtValue());
  return tensor;
}

mlir::DenseElementsAttr constantOf(const Tensor& tensor, mlir::ShapedType type) {
  if (tensor.type.fillsItsBytes())
    return mlir::DenseElementsAttr::getFromRawBuffer(
        type, llvm::ArrayRef(tensor.data.constData(), tensor.data.size()));
  return mlir::DenseElementsAttr::get(type,
                                      llvm::map_to_vector(tensor.integers(), [&](qint64 number) {
                                        return llvm::APInt(64, number).trunc(tensor.type.bits);
                                      }));
}

} // namespace passlens
