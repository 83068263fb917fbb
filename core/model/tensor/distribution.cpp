#include "core/model/tensor/distribution.h"

#include "core/model/common/words.h"

#include <cmath>
#include <numeric>

namespace passlens {

Distribution distributionOf(const Tensor& tensor) {
  constexpr int binCount = 40;
  Reals numbers = tensor.reals();
  Distribution spread{tensor.count(), static_cast<qint64>(std::erase_if(numbers, [](double number) {
                        return !std::isfinite(number);
                      }))};
  if (numbers.empty())
    return spread;
  spread.minimum = std::ranges::min(numbers);
  spread.maximum = std::ranges::max(numbers);
  spread.mean =
      static_cast<double>(std::accumulate(numbers.begin(), numbers.end(), 0.0L) / numbers.size());
  // The ends are halved first, since their difference may overflow.
  const double halfRange = (spread.maximum / 2) - (spread.minimum / 2);
  spread.bins.resize(halfRange > 0 ? binCount : 1);
  for (const double number : numbers)
    ++spread.bins[halfRange > 0 ? std::min(binCount - 1,
                                           static_cast<int>(((number / 2) - (spread.minimum / 2)) /
                                                            halfRange * binCount))
                                : 0];
  return spread;
}

QString brief(double number) {
  return QString::number(number, 'g',
                         number == std::floor(number) && std::abs(number) < 1e10 ? 10 : 4);
}

QString summaryOf(const Distribution& values) {
  QString text = counted(values.count, "value");
  if (values.bins.size() > 1)
    text += QString(" from %1 to %2, mean %3")
                .arg(brief(values.minimum), brief(values.maximum), brief(values.mean));
  else if (!values.bins.isEmpty())
    text += " of " + brief(values.minimum);
  return values.nonFinite == 0 ? text : text + ", " + grouped(values.nonFinite) + " not finite";
}

} // namespace passlens
