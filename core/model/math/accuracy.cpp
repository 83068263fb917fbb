#include "core/model/math/accuracy.h"

#include "core/model/common/words.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace passlens {

std::span<const MathFunction> mathFunctions() {
  static constexpr auto all = std::to_array<MathFunction>({
      {"atan", -10, 10},
      {"atan2", -10, 10},
      {"tanh", -10, 10},
      {"log", 0, 10},
      {"log2", 0, 10},
      {"log1p", -1, 10},
      {"asin", -1, 1},
      {"acos", -1, 1},
      {"erf", -5, 5},
      {"erfc", -5, 9},
      {"exp", -10, 10},
      {"expm1", -10, 10},
      {"sin", -10, 10},
      {"cos", -10, 10},
      {"cbrt", -10, 10},
      {"rsqrt", 0.01F, 10},
  });
  return all;
}

const MathFunction* mathFunctionNamed(const QString& name) {
  const auto found = std::ranges::find_if(
      mathFunctions(), [&](const MathFunction& function) { return name == function.name; });
  return found == mathFunctions().end() ? nullptr : &*found;
}

bool FloatRange::isLogarithmic() const {
  const auto [near, far] = std::minmax({std::abs(double{from}), std::abs(double{to})});
  if (from <= 0 && to >= 0)
    return far > 1e4;
  return far / near > (far > 1e4 ? 1e3 : 1e7);
}

double FloatRange::positionOf(double number) const {
  return isLogarithmic() ? ordinalOf(static_cast<float>(number)) : number;
}

float FloatRange::numberAt(double position) const {
  if (!isLogarithmic())
    return static_cast<float>(std::clamp<double>(position, -FLT_MAX, FLT_MAX));
  return floatAt(
      static_cast<qint32>(std::clamp<double>(position, ordinalOf(-FLT_MAX), ordinalOf(FLT_MAX))));
}

double Sample::ulp() const {
  const auto rounded = static_cast<float>(expected);
  if (!std::isfinite(rounded) || !std::isfinite(observed))
    return rounded == observed || (std::isnan(rounded) && std::isnan(observed)) ? 0 : INFINITY;
  const int exponent = std::ilogb(std::max<double>(std::abs(expected), FLT_MIN));
  return std::ldexp(std::abs(observed - expected), FLT_MANT_DIG - 1 - exponent);
}

bool Sample::isWrong() const {
  constexpr double sixteenBits = 1 << (FLT_MANT_DIG - 16);
  return ulp() > sixteenBits ||
         (expected == 0 && observed == 0 && std::signbit(expected) != std::signbit(observed));
}

QString Accuracy::description() const {
  const QString tried = (inputs == request.range.count() ? "all " : "") + counted(inputs, "input");
  if (!worst)
    return "no normal result in " + tried;
  const QString place = QString("at %1 (%2 instead of %3), in %4")
                            .arg(textOf(worst->input), textOf(worst->observed),
                                 textOf(static_cast<float>(worst->expected)), tried);
  return std::isfinite(worst->ulp())
             ? QString("at most %1 ulp, ").arg(worst->ulp(), 0, 'g', 3) + place
             : "a result that is not finite, " + place;
}

bool isNormalFloat(double number) {
  return std::abs(number) >= FLT_MIN && std::abs(number) <= FLT_MAX;
}

QString textOf(float number) {
  std::array<char, 32> digits{};
  return std::isnan(number)
             ? QString("nan")
             : QLatin1String(digits.data(),
                             std::to_chars(digits.begin(), digits.end(), number).ptr);
}

} // namespace passlens
