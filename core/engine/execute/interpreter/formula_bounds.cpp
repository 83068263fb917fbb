// A running error analysis: each number carries how far a legal execution may be from it.

#include "core/engine/execute/interpreter/formulas.h"

namespace passlens::interpreter {
namespace {

/// The least bound, which leaves only the sign of a zero or of a NaN open.
constexpr double signOnly = 0x1p-149;

double numberIn(Scalar number, const ElementType& type) {
  return type.isFloat()   ? number.asReal(type)
         : type.bits == 1 ? static_cast<double>(number.bits)
                          : static_cast<double>(number.asSigned(type));
}

ElementType widest(const ElementType& type) {
  return type.isFloat() ? ElementType::ieee(64) : type;
}

/// Computes in f64, with each operand moved by a distance. Returns nullopt for poison.
std::optional<double> computeMoved(const Formula& formula, const Call& call,
                                   const std::array<double, 3>& distances) {
  Call wide{call.machine,
            call.op,
            {},
            widest(call.type),
            widest(call.lastType),
            widest(call.resultType),
            call.operands,
            call.count,
            call.result};
  for (unsigned number = 0; number < call.count; ++number) {
    const ElementType& type = call.typeOf(number);
    Scalar& operand = wide.operands[number];
    operand = type.isFloat()
                  ? Scalar::ofReal(widest(type), distances[number] == 0
                                                     ? operand.asReal(type)
                                                     : operand.asReal(type) + distances[number])
                  : Scalar::ofInteger(
                        type, operand.bits + static_cast<uint64_t>(static_cast<int64_t>(
                                                 std::clamp(distances[number], -0x1p62, 0x1p62))));
  }
  const Scalar result = formula.compute(wide);
  return result.isDefined() ? std::optional(numberIn(result, wide.resultType)) : std::nullopt;
}

/// Tries each corner of the operands' bounds.
double carriedBound(const Formula& formula, const Call& call, const std::array<double, 3>& bounds) {
  const std::optional<double> centre = computeMoved(formula, call, {});
  double furthest = 0;
  for (unsigned corner = 0; corner < 1U << call.count; ++corner) {
    std::array<double, 3> distances = bounds;
    for (unsigned number = 0; number < call.count; ++number)
      distances[number] *= (corner >> number & 1) == 0 ? 1 : -1;
    const std::optional<double> other = computeMoved(formula, call, distances);
    if (!other || !centre)
      return HUGE_VAL;
    if (*other != *centre && (!std::isnan(*other) || !std::isnan(*centre)))
      furthest =
          std::isnan(*other - *centre) ? HUGE_VAL : std::max(furthest, std::abs(*other - *centre));
  }
  return furthest;
}

/// Returns what the op itself may add to the error of a float.
double ownBound(const Formula& formula, const Call& call, double result) {
  using enum Formula::Kind;
  const ElementType& type = call.resultType;
  const bool isFree = call.flags.roundsFreely || call.machine.isReducing;
  if (!std::isfinite(result))
    return std::isnan(result) ? signOnly : 0;
  if (formula.kind == Approximate)
    return accuracyOfLibm(type, result);
  if (formula.kind == MultiplyAdd)
    return type.ulpAt(call.f(0) * call.f(1)) + type.ulpAt(result) +
           (isFree ? 2 * type.ulpAt(call.f(2)) : 0);
  // In another order the partial sums differ, so the terms count, and not what is left of them.
  if (isFree && formula.kind == Sum)
    return 2 * (type.ulpAt(call.f(0)) + type.ulpAt(call.f(1)));
  if (isFree && formula.kind == Product)
    return 2 * type.ulpAt(result);
  return result == 0 &&
                 (call.flags.noSignedZeros || (formula.kind == Extremum && call.f(0) == call.f(1)))
             ? signOnly
             : 0;
}

} // namespace

double accuracyOfLibm(const ElementType& type, double magnitude) {
  const double share = type.bits == 64 ? 1e-9 : type.bits == 32 ? 1e-4 : 2 * type.ulpAt(1);
  return (share * std::abs(magnitude)) + (4 * type.ulpAt(1));
}

double boundOf(const Formula& formula, const Call& call, Scalar result) {
  using enum Formula::Kind;
  std::array<double, 3> bounds{};
  for (unsigned number = 0; number < call.count; ++number) {
    const ElementType& type = call.typeOf(number);
    bounds[number] = call.operands[number].bound;
    // A function of libm may reduce its argument with an error.
    if (type.isFloat() && formula.kind == Approximate && number == 0 && call.count == 1 &&
        call.f(0) != 0)
      bounds[number] += 4 * type.ulpAt(call.f(0));
    if (type.isFloat() && call.flags.noSignedZeros)
      bounds[number] += signOnly;
  }
  const double most = std::ranges::max(bounds);
  if (std::isinf(most) || (most > 0 && (formula.kind == Bits || formula.kind == IntegerDivision)))
    return HUGE_VAL;
  double carried = most > 0 ? carriedBound(formula, call, bounds) : 0;
  if (!call.resultType.isFloat())
    return carried;

  const double number = result.asReal(call.resultType);
  // The worst case of a long sum would multiply at each layer of a network.
  if (carried > 0 && std::isfinite(carried) && call.machine.isReducing && formula.kind == Sum)
    carried = std::hypot(bounds[0], bounds[1]);
  const double bound = ownBound(formula, call, number) + carried +
                       (carried > 0 ? call.resultType.ulpAt(std::abs(number) + carried) : 0);
  if (bound > signOnly && std::abs(number) + bound > call.resultType.greatestFinite())
    return HUGE_VAL;
  return std::max(bound, most > 0 && number == 0 ? signOnly : 0);
}

} // namespace passlens::interpreter
