#include "core/engine/tosa/upgrade/op_edit.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"

#include <mlir/Dialect/Quant/IR/QuantTypes.h>

namespace passlens {
namespace {

std::optional<Numbers> integersIn(mlir::Attribute attribute) {
  if (const auto array = mlir::dyn_cast_if_present<mlir::DenseArrayAttr>(attribute);
      array && array.getElementType().isInteger() && !array.getElementType().isInteger(1))
    attribute = mlir::DenseElementsAttr::getFromRawBuffer(
        mlir::RankedTensorType::get({array.getSize()}, array.getElementType()), array.getRawData());
  Numbers numbers;
  if (const auto list = mlir::dyn_cast_if_present<mlir::ArrayAttr>(attribute)) {
    for (const mlir::Attribute element : list)
      numbers.append(integersIn(element).value_or(Numbers()));
    return numbers.size() == list.size() ? std::optional(numbers) : std::nullopt;
  }
  const auto dense = mlir::dyn_cast_if_present<mlir::DenseIntElementsAttr>(denseFormOf(attribute));
  if (!dense || dense.getNumElements() > 1 << 24)
    return std::nullopt;
  for (const llvm::APInt& number : dense)
    numbers.push_back(number.getBitWidth() == 1 ? number.getBoolValue()
                                                : number.sextOrTrunc(64).getSExtValue());
  return numbers;
}

mlir::ShapedType tensorOrObstacle(mlir::TypeRange types, unsigned index) {
  if (index >= types.size() || !mlir::isa<mlir::TensorType>(types[index]))
    throw Obstacle{FindingKind::Other, "it lacks a tensor that every release gave it"};
  return mlir::cast<mlir::ShapedType>(types[index]);
}

} // namespace

OpEdit::OpEdit(mlir::Operation* op, SourcePositions& positions)
    : op_(op), positions_(positions), position_(positions.lookup(op)), builder_(op) {}

mlir::ShapedType OpEdit::typeOf(unsigned operand) const {
  return tensorOrObstacle(op_->getOperandTypes(), operand);
}

mlir::ShapedType OpEdit::resultType() const {
  return tensorOrObstacle(op_->getResultTypes(), 0);
}

mlir::Type OpEdit::storageOf(mlir::ShapedType type) {
  mlir::Type element = type.getElementType();
  if (const auto quantized = mlir::dyn_cast<mlir::quant::QuantizedType>(element))
    element = mlir::IntegerType::get(type.getContext(), quantized.getStorageTypeIntegralWidth(),
                                     quantized.isSigned() ? mlir::IntegerType::Signless
                                                          : mlir::IntegerType::Unsigned);
  if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() - 1 >= 64)
    throw Obstacle{FindingKind::Other, "TOSA has no elements of type " + printed(element)};
  return element;
}

Numbers OpEdit::numbersOf(llvm::StringRef attribute) const {
  if (const auto numbers = integersIn(op_->getAttr(attribute)))
    return *numbers;
  throw Obstacle{FindingKind::Other, toQString(attribute) + " is missing, or holds no integers"};
}

Numbers OpEdit::take(llvm::StringRef attribute) {
  Numbers numbers = numbersOf(attribute);
  op_->removeAttr(attribute);
  return numbers;
}

std::optional<Numbers> OpEdit::constantNumbers(mlir::Value value) {
  return value.getDefiningOp() ? integersIn(valueHeldBy(value.getDefiningOp())) : std::nullopt;
}

bool OpEdit::moveAttribute(llvm::StringRef from, llvm::StringRef to) {
  const mlir::Attribute value = op_->hasAttr(to) ? nullptr : op_->removeAttr(from);
  if (value)
    op_->setAttr(to, value);
  return value != nullptr;
}

mlir::Value OpEdit::build(llvm::StringRef name, mlir::ValueRange operands, mlir::Type result,
                          llvm::ArrayRef<mlir::NamedAttribute> attributes) {
  mlir::Operation* built =
      builder_.create(op_->getLoc(), builder_.getStringAttr(name), operands, result, attributes);
  positions_[built] = position_;
  return built->getResult(0);
}

mlir::Value OpEdit::shape(llvm::ArrayRef<int64_t> extents) {
  Numbers known(extents);
  llvm::replace(known, mlir::ShapedType::kDynamic, int64_t{-1});
  return build("tosa.const_shape", {},
               mlir::OpaqueType::get(builder_.getStringAttr("tosa"),
                                     "shape<" + std::to_string(known.size()) + '>'),
               {{"values", builder_.getIndexTensorAttr(known)}});
}

mlir::Value OpEdit::constant(mlir::Type element, llvm::ArrayRef<int64_t> numbers,
                             const char* what) {
  const unsigned bits = element.getIntOrFloatBitWidth();
  llvm::SmallVector<mlir::Attribute> values;
  for (const int64_t number : numbers) {
    if (element.isInteger() && number != 0 &&
        !(element.isUnsignedInteger() ? llvm::isUIntN(bits, number) : llvm::isIntN(bits, number)))
      throw Obstacle{FindingKind::Other, QString("%1 is %2, which %3 cannot hold")
                                             .arg(what, QString::number(number), printed(element))};
    values.push_back(element.isInteger()
                         ? mlir::Attribute(builder_.getIntegerAttr(element, number))
                         : builder_.getFloatAttr(element, static_cast<double>(number)));
  }
  const auto type = mlir::RankedTensorType::get({std::ssize(numbers)}, element);
  return build("tosa.const", {}, type, {{"values", mlir::DenseElementsAttr::get(type, values)}});
}

mlir::Value OpEdit::reshaped(mlir::Value value, llvm::ArrayRef<int64_t> extents) {
  if (llvm::count(extents, mlir::ShapedType::kDynamic) > 1)
    throw Obstacle{FindingKind::Other, "it needs a reshape with several dynamic dimensions"};
  const auto type = mlir::cast<mlir::ShapedType>(value.getType()).clone(extents);
  const auto held = mlir::dyn_cast_if_present<mlir::DenseElementsAttr>(
      value.getDefiningOp() ? valueHeldBy(value.getDefiningOp()) : nullptr);
  // A constant is rebuilt instead of reshaped, since TOSA requires some operands to be constants.
  if (auto values = held; held && type.hasStaticShape() && type.getNumElements() == held.size())
    return build("tosa.const", {}, type,
                 {{"values", values.reshape(held.getType().clone(extents))}});
  return build("tosa.reshape", {value, shape(extents)}, type);
}

void OpEdit::append(mlir::ValueRange operands) {
  op_->insertOperands(op_->getNumOperands(), operands);
}

void OpEdit::rename(llvm::StringRef name) {
  mlir::Operation* renamed =
      builder_.create(op_->getLoc(), builder_.getStringAttr(name), op_->getOperands(),
                      op_->getResultTypes(), op_->getAttrs());
  positions_[renamed] = position_;
  op_->replaceAllUsesWith(renamed);
  std::exchange(op_, renamed)->erase();
  builder_.setInsertionPoint(op_);
}

void OpEdit::computeAs(llvm::ArrayRef<int64_t> extents) {
  mlir::ShapedType wanted = resultType();
  mlir::Value result = op_->getResult(0);
  const mlir::OpBuilder::InsertionGuard beforeOp(builder_);
  builder_.setInsertionPointAfter(op_);
  const mlir::Value back = reshaped(result, wanted.getShape());
  result.replaceAllUsesExcept(back, back.getDefiningOp());
  result.setType(wanted.clone(extents));
}

} // namespace passlens
