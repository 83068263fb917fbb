#include "core/model/codegen/timing.h"

#include "core/model/common/words.h"

#include <algorithm>
#include <cmath>

namespace passlens {
namespace {

constexpr qsizetype fewestRuns = 3;
/// Where code and data happen to lie in memory moves a time by this much, however often it is run.
constexpr double layoutNoise = 1.05;

double quantileOf(QList<double> numbers, double share) {
  std::ranges::sort(numbers);
  const double place = share * static_cast<double>(numbers.size() - 1);
  return std::lerp(numbers[static_cast<qsizetype>(std::floor(place))],
                   numbers[static_cast<qsizetype>(std::ceil(place))], place - std::floor(place));
}

} // namespace

double Timing::median() const {
  return quantileOf(milliseconds, 0.5);
}

std::optional<double> Timing::spread() const {
  if (milliseconds.size() < fewestRuns)
    return std::nullopt;
  return (quantileOf(milliseconds, 0.75) - quantileOf(milliseconds, 0.25)) / median();
}

QString Timing::description() const {
  const QString runs = counted(milliseconds.size(), "run");
  return preciseDuration(median()) +
         (spread() ? QString(" (median of %1, spread %2)").arg(runs, percent(*spread()))
                   : " (" + runs + ", too few for a spread)");
}

Speed speedOf(const Timing& before, const Timing& after) {
  const qsizetype runs = std::min(before.milliseconds.size(), after.milliseconds.size());
  if (runs > 0 && before.codeHash == after.codeHash)
    return Speed::Same;
  if (runs < fewestRuns)
    return Speed::Unknown;
  // A busy spell of the machine slows both sides of a round, so the rounds' ratios are steadier.
  QList<double> gains;
  for (qsizetype run = 0; run < runs; ++run)
    gains += before.milliseconds[run] / after.milliseconds[run];
  std::ranges::sort(gains);
  // These ranks bound the median with 99% confidence, or else they are the extremes.
  const auto count = static_cast<double>(runs);
  const auto rank = static_cast<qsizetype>(std::max((count - (2.58 * std::sqrt(count))) / 2, 0.0));
  const double gain = before.median() / after.median();
  if (std::min(gains[rank], gain) > layoutNoise)
    return Speed::Faster;
  return std::max(gains[runs - 1 - rank], gain) < 1 / layoutNoise ? Speed::Slower : Speed::Same;
}

QString nameOf(Speed speed) {
  return std::array{"faster", "slower", "no difference", "unknown"}[static_cast<size_t>(speed)];
}

QString speedTextOf(const Timing& before, const Timing& after) {
  const Speed speed = speedOf(before, after);
  if (speed == Speed::Unknown)
    return "too few runs to tell which is faster";
  if (speed == Speed::Same)
    return before.codeHash == after.codeHash ? "no difference, the machine code is the same"
                                             : "no difference, within the noise";
  const double factor =
      std::max(before.median() / after.median(), after.median() / before.median());
  return QString::number(factor, 'f', factor < 2 ? 2 : 1) +
         (speed == Speed::Faster ? " times as fast" : " times as slow");
}

QString preciseDuration(double milliseconds) {
  double number = milliseconds * 1e6;
  size_t unit = 0;
  for (; number >= 999.5 && unit < 3; ++unit)
    number /= 1000;
  const int decimals = number < 9.995 ? 2 : number < 99.95 ? 1 : 0;
  return QString::number(number, 'f', decimals) + std::array{" ns", " µs", " ms", " s"}[unit];
}

QString percent(double share) {
  return share > 0 && share < 0.0005
             ? "<0.1%"
             : QString::number(share * 100, 'f',
                               share < 0.0995 || (share >= 0.995 && share < 0.9995) ? 1 : 0) +
                   '%';
}

} // namespace passlens
