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

double Criterion::relativeFor(const ElementType& type) const {
  const double own = defaultRelativeFor(type);
  return !type.isFloat()          ? 0
         : basis == Basis::Screen ? std::min(own, 1e-4)
                                  : std::max(own, defaultRelativeFor(coarsestFloat));
}

Allowance::Allowance(Tensor expected, const Criterion& criterion, Tensor bounds,
                     std::optional<Tensor> jittered)
    : expected_(std::move(expected)),
      hasBounds_(criterion.basis == Criterion::Basis::Bounds && criterion.tolerance.isDefault()),
      bounds_(std::move(bounds)) {
  if (!criterion.tolerance.isDefault()) {
    relative_ = criterion.tolerance.rtol.value_or(0);
    absolute_ = criterion.tolerance.atol.value_or(0);
  } else if (expected_.type.isFloat() && (!hasBounds_ || !bounds_.data.isEmpty())) {
    relative_ = criterion.relativeFor(expected_.type);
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

double Allowance::boundAt(qint64 index) const {
  return !hasBounds_ ? NAN : bounds_.data.isEmpty() ? 0 : bounds_.real(index);
}

double Allowance::allowedAt(qint64 index) const {
  if (const double bound = boundAt(index); std::isfinite(bound))
    return bound;
  const double expected = expected_.real(index);
  const double allowed = absolute_ + (relative_ * std::abs(expected));
  if (!jittered_)
    return allowed;
  // The jitter's share is capped, since a jump, as in floor, is no sign that rounding matters.
  return allowed +
         std::min(4 * std::fmax(usualJitter_, std::abs(jittered_->real(index) - expected)),
                  std::max(100 * allowed, relative_));
}

double Allowance::excessAt(const Tensor& observed, qint64 index) const {
  const double expected = expected_.real(index);
  const double actual = observed.real(index);
  const bool areIntegers = !expected_.type.isFloat() && !observed.type.isFloat();
  if (expected == 0 && actual == 0 && boundAt(index) == 0)
    return std::signbit(expected) == std::signbit(actual) ? 0 : 2;
  if (areIntegers ? expected_.integer(index) == expected_.type.wrapped(observed.integer(index))
                  : expected == actual || (std::isnan(expected) && std::isnan(actual)))
    return 0;
  if (!std::isfinite(expected) || !std::isfinite(actual))
    return std::isinf(boundAt(index)) ? 1 : HUGE_VAL;
  const double error = std::max(std::abs(actual - expected), areIntegers ? 1.0 : 0.0);
  const double allowed = allowedAt(index);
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
