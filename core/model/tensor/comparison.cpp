#include "core/model/tensor/comparison.h"

#include <cmath>

namespace passlens {
namespace {

/// Ignores zeros and non-finite numbers. Unlike the maximum, the median resists one huge element.
double medianMagnitudeOf(Reals numbers) {
  std::erase_if(numbers, [](double number) { return number == 0 || !std::isfinite(number); });
  if (numbers.empty())
    return 0;
  const auto middle = numbers.begin() + ((std::ssize(numbers) - 1) / 2);
  std::ranges::nth_element(numbers, middle, {}, [](double number) { return std::abs(number); });
  return std::abs(*middle);
}

double defaultRelativeFor(const ElementType& type) {
  return type.bits == 64   ? 1e-9
         : type.bits == 32 ? 1e-4
         : type.bits == 16 ? std::ldexp(8.0, -type.fractionBits)
                           : 0;
}

} // namespace

Allowance::Allowance(Tensor expected, const Tolerance& tolerance, std::optional<Tensor> jittered)
    : expected_(std::move(expected)) {
  if (!tolerance.isDefault()) {
    relative_ = tolerance.rtol.value_or(0);
    absolute_ = tolerance.atol.value_or(0);
  } else if (expected_.type.isFloat()) {
    relative_ =
        std::max(defaultRelativeFor(expected_.type), defaultRelativeFor(tolerance.coarsestFloat));
    Reals numbers = expected_.reals();
    // TOSA lets an implementation flush subnormal numbers to zero.
    absolute_ = (relative_ * medianMagnitudeOf(numbers)) +
                (expected_.type.bits > 8 ? expected_.type.leastNormal() : 0);
    if (jittered && jittered->shape == expected_.shape) {
      jittered_ = std::move(jittered);
      std::ranges::transform(numbers, jittered_->reals(), numbers.begin(), std::minus());
      usualJitter_ = medianMagnitudeOf(std::move(numbers));
    }
  }
}

double Allowance::excessAt(const Tensor& observed, qint64 index) const {
  const double expected = expected_.real(index);
  const double actual = observed.real(index);
  const bool areIntegers = !expected_.type.isFloat() && !observed.type.isFloat();
  if (areIntegers ? expected_.integer(index) == expected_.type.wrapped(observed.integer(index))
                  : expected == actual || (std::isnan(expected) && std::isnan(actual)))
    return 0;
  if (!std::isfinite(expected) || !std::isfinite(actual))
    return HUGE_VAL;
  const double error = std::max(std::abs(actual - expected), areIntegers ? 1.0 : 0.0);
  double allowed = absolute_ + (relative_ * std::abs(expected));
  // The jitter's share is capped, since a jump, as in floor, is no sign that rounding matters.
  if (jittered_)
    allowed += std::min(4 * std::fmax(usualJitter_, std::abs(jittered_->real(index) - expected)),
                        std::max(100 * allowed, relative_));
  return allowed > 0 ? error / allowed : 1 + error + 1e-9;
}

Comparison Allowance::compare(const Tensor& observed) const {
  Comparison comparison{.isSameShape = observed.shape == expected_.shape};
  double most = 0;
  for (qint64 index = 0, count = comparison.isSameShape ? observed.count() : 0; index < count;
       ++index) {
    const double excess = excessAt(observed, index);
    comparison.wrongCount += excess > 1 ? 1 : 0;
    if (excess > most)
      std::tie(most, comparison.worst) = std::pair(excess, index);
  }
  return comparison;
}

} // namespace passlens
