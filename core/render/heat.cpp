#include "core/render/heat.h"

#include <cmath>

namespace passlens {

Heat heatOf(const QList<TensorStatistics>& tensors, Colouring colouring) {
  std::map<OpId, double> numbers;
  for (const TensorStatistics& tensor : tensors) {
    const Distribution& values = tensor.values;
    const std::optional<double> number =
        colouring == Colouring::Magnitude
            ? std::max(std::abs(values.minimum), std::abs(values.maximum))
        : colouring == Colouring::NotFinite ? static_cast<double>(values.nonFinite)
        : colouring == Colouring::Error     ? tensor.error
                                            : std::nullopt;
    if (number)
      numbers[tensor.subject.op] = std::max(numbers[tensor.subject.op], *number);
  }
  double least = HUGE_VAL;
  double most = 0;
  for (const auto& [op, number] : numbers)
    if (number > 0 && std::isfinite(number))
      std::tie(least, most) = std::pair(std::min(least, number), std::max(most, number));
  Heat heat;
  for (const auto& [op, number] : numbers) {
    const double share = number == 0      ? -1
                         : number >= most ? 1
                                          : std::log(number / least) / std::log(most / least);
    heat[op] = {static_cast<float>(share), brief(number)};
  }
  return heat;
}

} // namespace passlens
