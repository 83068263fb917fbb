#include "core/engine/tosa/reference/kernel.h"

namespace passlens::reference {
namespace {

qint64 roundedAndSaturated(double number, const ElementType& type) {
  if (std::isnan(number))
    unpredictable("NaN has no integer");
  const double whole = std::nearbyint(number);
  if (whole >= static_cast<double>(type.greatest()))
    return type.greatest();
  return whole <= static_cast<double>(type.least()) ? type.least() : static_cast<qint64>(whole);
}

Tensors cast(const Call& call) {
  const Tensor& input = call[0];
  const ElementType& type = call.resultType;
  if (type.isFloat())
    return {Tensor::of(type, input.shape, input.reals())};
  if (type.kind != ElementType::Kind::Bool && !input.type.isFloat())
    return {Tensor::of(type, input.shape, input.integers())};
  Integers results(input.count());
  std::ranges::transform(input.reals(), results.begin(), [&](double number) {
    return type.kind == ElementType::Kind::Bool ? qint64{number != 0}
                                                : roundedAndSaturated(number, type);
  });
  return {Tensor::of(type, input.shape, results)};
}

/// Returns the type that rescale reads or writes. It is unsigned if `type` or the flag says so.
ElementType asSeenBy(const Call& call, const ElementType& type, const char* flag) {
  return ElementType::integer(type.bits,
                              call.flag(flag) || type.kind == ElementType::Kind::Unsigned);
}

Tensors rescale(const Call& call) {
  illegalIf(call[0].type.isFloat() || call.resultType.isFloat(), "it is not defined for floats");
  const ElementType from = asSeenBy(call, call[0].type, "input_unsigned");
  const ElementType to = asSeenBy(call, call.resultType, "output_unsigned");
  const qint64 inputZero = from.wrapped(call[3].integer(0));
  const qint64 outputZero = to.wrapped(call[4].integer(0));
  const Integers multipliers = call[1].integers();
  const Integers shifts = call[2].integers();
  const size_t channels = call.flag("per_channel") ? call[0].shape.value(call[0].rank() - 1) : 1;
  const bool isScale32 = call.flag("scale32");
  const bool roundsTwice = call.is("rounding_mode", "DOUBLE_ROUND");

  Integers values = call[0].integers();
  for (size_t index = 0; index < values.size(); ++index) {
    const qint64 scaled =
        applyScale(from.wrapped(values[index]) - inputZero, multipliers[index % channels],
                   shifts[index % channels], isScale32, roundsTwice);
    values[index] = std::clamp(fitting(scaled + outputZero, ElementType::integer(32)), to.least(),
                               to.greatest());
  }
  return {Tensor::of(call.resultType, call[0].shape, values)};
}

} // namespace

qint64 applyScale(qint64 value, qint64 multiplier, qint64 shift, bool isScale32, bool roundsTwice) {
  if (multiplier < 0)
    unpredictable(QString("the multiplier %1 is negative").arg(multiplier));
  if (shift < 2 || shift > 62)
    unpredictable(QString("the shift %1 is outside 2 to 62").arg(shift));
  const qint64 half = qint64{1} << (shift - 1);
  if (isScale32 && (value < -half || value >= half))
    unpredictable(QString("%1 is too large for a shift of %2").arg(value).arg(shift));
  return fitting(scaledUnchecked(value, multiplier, shift, isScale32 && roundsTwice),
                 ElementType::integer(32));
}

__int128 scaledUnchecked(qint64 value, qint64 multiplier, qint64 shift, bool roundsTwice) {
  if (shift < 0 || shift > 63)
    unpredictable(QString("the shift %1 is outside 0 to 63").arg(shift));
  const qint64 nudge = roundsTwice && shift > 31 ? (value >= 0 ? 1 << 30 : -(1 << 30)) : 0;
  return ((__int128{value} * multiplier) + (__int128{1} << shift >> 1) + nudge) >> shift;
}

void addConversions(Kernels& kernels) {
  kernels.insert(Kernels{{"cast", cast}, {"rescale", rescale}});
}

} // namespace passlens::reference
