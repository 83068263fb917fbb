#include "core/engine/tosa/spec/check.h"

#include <cmath>

// These rules depend on element types. They check zero points, scales, bounds and tables.

namespace passlens::spec {
namespace {

/// Returns the width of an integer element type, or 0 for a float or an unknown type.
int integerBitsOf(const Argument& argument) {
  return argument.type && !argument.type->isFloat() ? argument.type->bits : 0;
}

/// A zero point has the type of the tensor that it belongs to.
void checkZeroPoint(Check& check, qsizetype operand, bool isUnsigned) {
  const auto& value = check[operand].value;
  if (!value || value->count() != 1 || value->real(0) == 0 || integerBitsOf(check[operand]) == 8)
    return;
  const QString name = check.parameters()[operand].name;
  if (!isUnsigned || integerBitsOf(check[operand]) != 16)
    return check.add({"a zero point that must be 0", say("%1 is %2, and for %3 it must be 0", name,
                                                         value->textAt(0), value->type.name())});
  if (const qint64 zero = ElementType::integer(16, true).wrapped(value->integer(0)); zero != 32768)
    check.add({"a zero point that must be 0",
               say("%1 is %2, and for an unsigned i16 it must be 0 or 32768", name, zero)});
}

void checkScaleCount(Check& check) {
  const bool isPerChannel = check.flag("per_channel");
  const auto rank = check.rank(0);
  if (isPerChannel && rank == 0)
    return check.add({"a tensor of the wrong rank",
                      "the input has rank 0, and with per_channel must have at least 1",
                      {{0}}});
  const Place scales{check.extent({1, 0}) ? 1 : 2, 0};
  if (isPerChannel && rank)
    check.same({0, *rank - 1}, scales);
  else if (!isPerChannel && check.extent(scales).value_or(1) != 1)
    check.add({"a tensor of the wrong size",
               check.told(scales) + ", and without per_channel must have 1",
               {scales}});
}

} // namespace

void checkZeroPoints(Check& check) {
  for (qsizetype operand = 0; operand < check.output(); ++operand)
    if (check.parameters()[operand].name.endsWith("_zp"))
      checkZeroPoint(check, operand, false);
}

void checkRescale(Check& check) {
  const bool fromUnsigned = check.flag("input_unsigned");
  const bool toUnsigned = check.flag("output_unsigned");
  checkScaleCount(check);
  checkZeroPoint(check, 3, fromUnsigned);
  checkZeroPoint(check, 4, toUnsigned);

  const auto forbid = [&](bool isWrong, const QString& message, const QString& fix = {}) {
    if (isWrong)
      check.add({"a rescale whose attributes do not go together", message, {}, fix});
  };
  const int from = integerBitsOf(check[0]);
  const int to = integerBitsOf(check[check.output()]);
  forbid(check.flag("scale32") && from == 48, "scale32 is true, and the input is i48");
  forbid(!check.flag("scale32") && check.is("rounding_mode", "DOUBLE_ROUND"),
         "the rounding is DOUBLE_ROUND, and scale32 is false",
         "Use SINGLE_ROUND, which is all that a multiplier of 16 bits has.");
  forbid(fromUnsigned && toUnsigned, "input_unsigned and output_unsigned are both true");
  const QString flag = fromUnsigned ? "input_unsigned" : "output_unsigned";
  forbid((fromUnsigned || toUnsigned) && (from == 32 || from == 48),
         say("%1 is true, and the input is i%2", flag, from));
  forbid((fromUnsigned || toUnsigned) && to == 32, say("%1 is true, and the output is i32", flag));
}

void checkClamp(Check& check) {
  const QVariant low = check.op().attributes["min_val"];
  const QVariant high = check.op().attributes["max_val"];
  const auto& type = check[0].type;
  if (!type || !low.isValid() || !high.isValid())
    return;
  const auto report = [&](const QString& least, const QString& greatest) {
    check.add({"a clamp without a range", say("min_val is %1, and max_val %2", least, greatest)});
  };
  if (type->isFloat()) {
    if (!std::islessequal(low.toDouble(), high.toDouble()))
      report(QString::number(low.toDouble()), QString::number(high.toDouble()));
    return;
  }
  const auto numberOf = [&](const QVariant& bound) {
    const qint64 number = type->wrapped(bound.toLongLong());
    return type->kind == ElementType::Kind::Unsigned ? Wide{static_cast<quint64>(number)} : number;
  };
  if (numberOf(low) > numberOf(high))
    report(wordOf(numberOf(low)), wordOf(numberOf(high)));
}

void checkTable(Check& check) {
  const int bits = integerBitsOf(check[0]);
  const Wide size = bits == 8 ? 256 : 513;
  if (const Place table{1, 0};
      (bits == 8 || bits == 16) && check.extent(table).value_or(size) != size)
    check.add({"a tensor of the wrong size",
               say("%1, and for i%2 must have %3", check.told(table), bits, size),
               {table}});
}

} // namespace passlens::spec
