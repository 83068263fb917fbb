#include "core/engine/tosa/spec_op.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/IR/Dialect.h>

namespace passlens {
namespace {

QVariant variantOf(mlir::Attribute attribute) {
  if (const auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute))
    return qint64{integer.getValue().sextOrTrunc(64).getSExtValue()};
  if (const auto real = mlir::dyn_cast<mlir::FloatAttr>(attribute))
    return real.getValueAsDouble();
  if (const auto list = mlir::dyn_cast<mlir::DenseI64ArrayAttr>(attribute))
    return QVariant::fromValue(Shape(list.asArrayRef().begin(), list.asArrayRef().end()));
  if (const auto list = mlir::dyn_cast<mlir::DenseI32ArrayAttr>(attribute))
    return QVariant::fromValue(Shape(list.asArrayRef().begin(), list.asArrayRef().end()));
  // An enumerator prints as #tosa.kind<NAME>.
  return attribute.getDialect().getNamespace() == "tosa"
             ? printed(attribute).section('<', -1).chopped(1)
             : QVariant();
}

spec::Argument argumentOf(mlir::Type type) {
  return {elementTypeOf(type), shapeOf(type)};
}

/// Returns the value of a shape or a one-element constant. The rules never read weights.
std::optional<Tensor> smallValueOf(mlir::Value value, const spec::Argument& argument) {
  mlir::Operation* source = value.getDefiningOp();
  if (!source || !isConstant(source) || !argument.type ||
      (mlir::isa<mlir::ShapedType>(value.getType()) && argument.shape != Shape{1}))
    return std::nullopt;
  const mlir::DenseElementsAttr constant = denseFormOf(valueHeldBy(source));
  // In IR that does not verify, a constant can differ from its type.
  if (!constant || constant.empty() || shapeOf(constant.getType()) != argument.shape ||
      elementTypeOf(constant.getType()) != argument.type)
    return std::nullopt;
  return tensorOf(constant, *argument.type);
}

} // namespace

spec::Op specOpOf(mlir::Operation* op) {
  spec::Op known{toQString(op->getName().stripDialect())};
  for (const mlir::Value operand : op->getOperands()) {
    spec::Argument& argument = known.operands.emplace_back(argumentOf(operand.getType()));
    argument.value = smallValueOf(operand, argument);
  }
  for (const mlir::Type type : op->getResultTypes())
    known.results += argumentOf(type);
  for (const mlir::NamedAttribute attribute : op->getAttrDictionary())
    known.attributes[toQString(attribute.getName())] = variantOf(attribute.getValue());
  return known;
}

} // namespace passlens
