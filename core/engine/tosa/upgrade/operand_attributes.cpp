#include "core/engine/tosa/upgrade/operand_attributes.h"

#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/tosa/upgrade/tosa_names.h"

#include <QMap>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace passlens {
namespace {

constexpr llvm::StringLiteral quantizationInfo = "quantization_info";

struct OperandAttribute {
  llvm::StringLiteral ops;
  llvm::StringLiteral name;
  /// The index of the operand in TOSA 1.0.
  unsigned operand;
  /// The field of `quantization_info` that holds a zero point. It is empty for other attributes.
  llvm::StringLiteral field = "";
};

constexpr llvm::StringLiteral opsWithWeights = "conv2d conv3d depthwise_conv2d transpose_conv2d";

constexpr auto operandAttributes = std::to_array<OperandAttribute>({
    {"avg_pool2d", "input_zp", 1, "input_zp"},
    {"avg_pool2d negate", "output_zp", 2, "output_zp"},
    {opsWithWeights, "input_zp", 3, "input_zp"},
    {opsWithWeights, "weight_zp", 4, "weight_zp"},
    {"matmul", "a_zp", 2, "a_zp"},
    {"matmul", "b_zp", 3, "b_zp"},
    {"negate", "input1_zp", 1, "input_zp"},
    {"pad", "input_zp", 2, "input_zp"},
    {"mul", "shift", 2},
    {"rescale", "multiplier", 1},
    {"rescale", "shift", 2},
    {"rescale", "input_zp", 3},
    {"rescale", "output_zp", 4},
    {"reshape", "new_shape", 1},
    {"resize", "scale", 1},
    {"resize", "offset", 2},
    {"resize", "border", 3},
    {"slice", "start", 1},
    {"slice", "size", 2},
    {"tile", "multiples", 1},
});

auto operandAttributesOf(const OpEdit& edit) {
  return llvm::make_filter_range(
      operandAttributes, [name = edit->getName().getStringRef()](const OperandAttribute& known) {
        return isAmong(name, known.ops);
      });
}

/// Returns the fields of `quantization_info`, which is a TOSA attribute or a plain dictionary.
QMap<QString, int64_t> quantizationOf(const OpEdit& edit) {
  static const QRegularExpression assignment(R"((\w+)\s*=\s*([^\s,:>}]+))");
  QMap<QString, int64_t> fields;
  const mlir::Attribute info = edit->getAttr(quantizationInfo);
  if (!info)
    return fields;
  for (const QRegularExpressionMatch& match : assignment.globalMatch(printed(info))) {
    const QString field = match.captured(1);
    const QString number = match.captured(2);
    if (llvm::none_of(operandAttributesOf(edit), [&](const OperandAttribute& known) {
          return toQString(known.field) == field;
        }))
      throw Obstacle{FindingKind::Other,
                     "quantization_info has " + field + ", which no release gave this op"};
    bool isNumber = false;
    fields[field] = number.toLongLong(&isNumber, number.contains("0x") ? 16 : 10);
    if (!isNumber)
      throw Obstacle{FindingKind::Other, field + " of quantization_info is no integer"};
  }
  if (fields.isEmpty())
    throw Obstacle{FindingKind::Other, "quantization_info holds no zero point"};
  return fields;
}

QString listed(llvm::ArrayRef<int64_t> numbers) {
  constexpr size_t shown = 8;
  QStringList texts;
  for (const int64_t number : numbers.take_front(shown))
    texts += QString::number(number);
  if (numbers.size() > shown)
    texts += "...";
  return numbers.size() == 1 ? texts[0] : '[' + texts.join(", ") + ']';
}

/// Returns the value that the op's attributes give for the operand, if any.
std::optional<Numbers> statedValueOf(const OpEdit& edit, const OperandAttribute& attribute) {
  std::optional<Numbers> plain;
  if (edit->hasAttr(attribute.name))
    plain = edit.numbersOf(attribute.name);
  if (attribute.field.empty())
    return plain;
  const QString name = toQString(attribute.name);
  if (plain && plain->size() != 1)
    throw Obstacle{FindingKind::Other, name + " must be one number"};
  const QMap<QString, int64_t> fields = quantizationOf(edit);
  const auto field = fields.find(toQString(attribute.field));
  if (field == fields.end())
    return plain;
  if (plain && plain->front() != *field)
    throw Obstacle{
        FindingKind::Other,
        QString("%1 is %2, but %3 in quantization_info").arg(name, listed(*plain), listed(*field))};
  return Numbers{*field};
}

/// Compares a constant with `numbers`. Its bits may be read as signed or as unsigned.
bool holdsNumbers(mlir::DenseElementsAttr held, const Numbers& numbers) {
  if (held.size() != std::ssize(numbers))
    return false;
  if (const auto reals = mlir::dyn_cast<mlir::DenseFPElementsAttr>(held))
    return llvm::equal(reals, numbers, [](const llvm::APFloat& real, int64_t number) {
      return real.isZero() && number == 0;
    });
  const auto integers = mlir::dyn_cast<mlir::DenseIntElementsAttr>(held);
  return integers && llvm::equal(integers, numbers, [](const llvm::APInt& bits, int64_t number) {
           return bits.trySExtValue() == number || (number >= 0 && bits == number);
         });
}

void requireSameValue(const OpEdit& edit, const OperandAttribute& attribute,
                      const Numbers& stated) {
  const mlir::Value operand = edit->getOperand(attribute.operand);
  mlir::Operation* source = operand.getDefiningOp();
  const mlir::DenseElementsAttr held = source ? denseFormOf(valueHeldBy(source)) : nullptr;
  if (held && holdsNumbers(held, stated))
    return;
  const std::optional<Numbers> numbers = OpEdit::constantNumbers(operand);
  throw Obstacle{FindingKind::Other,
                 QString("%1 is %2, but operand %3, which MLIR 22 uses in its place, %4")
                     .arg(edit->hasAttr(attribute.name)
                              ? toQString(attribute.name)
                              : toQString(attribute.field) + " of quantization_info",
                          listed(stated), QString::number(attribute.operand),
                          numbers ? "is " + listed(*numbers)
                          : held  ? QString("differs")
                                  : QString("is no constant"))};
}

} // namespace

int64_t zeroPointOf(const OpEdit& edit, llvm::StringRef name) {
  for (const OperandAttribute& attribute : operandAttributesOf(edit))
    if (attribute.name == name)
      return statedValueOf(edit, attribute).value_or(Numbers{0}).front();
  return 0;
}

bool removeZeroPoints(OpEdit& edit) {
  bool isChanged = false;
  for (const OperandAttribute& attribute : operandAttributesOf(edit)) {
    if (!attribute.field.empty()) {
      isChanged |= edit->removeAttr(attribute.name) != nullptr;
      isChanged |= edit->removeAttr(quantizationInfo) != nullptr;
    }
  }
  return isChanged;
}

bool dropRepeatedAttributes(OpEdit& edit) {
  llvm::SmallVector<llvm::StringRef> repeated;
  for (const OperandAttribute& attribute : operandAttributesOf(edit)) {
    if (attribute.operand >= edit->getNumOperands())
      return false;
    if (const auto stated = statedValueOf(edit, attribute)) {
      requireSameValue(edit, attribute, *stated);
      repeated.push_back(attribute.name);
    }
  }
  for (const llvm::StringRef name : repeated)
    edit->removeAttr(name);
  return removeZeroPoints(edit) || !repeated.empty();
}

} // namespace passlens
