#include "core/engine/tosa/reference/kernel.h"

#include <numeric>

namespace passlens::reference {
namespace {

/// `sumUp` gets the elements of each line along the op's axis.
template <class T>
Tensor alongAxis(const Call& call, const std::vector<T>& input, bool keepsAxis, const auto& sumUp) {
  const qsizetype axis = call.axis();
  Shape shape = call[0].shape;
  const qint64 stride = stridesOf(shape)[axis];
  std::vector<T> line(std::exchange(shape[axis], 1));
  std::vector<decltype(sumUp(line))> results(countOf(shape));
  for (qint64 index = 0; index < std::ssize(results); ++index) {
    for (qint64 step = 0; step < std::ssize(line); ++step)
      line[step] =
          input[(((index / stride * std::ssize(line)) + step) * stride) + (index % stride)];
    results[index] = sumUp(line);
  }
  if (!keepsAxis)
    shape.removeAt(axis);
  return Tensor::of(call.resultType, shape, results);
}

Tensors alongAxisOfEither(const Call& call, bool keepsAxis, const auto& sumUp) {
  return {call[0].type.isFloat() ? alongAxis(call, call[0].reals(), keepsAxis, sumUp)
                                 : alongAxis(call, call[0].integers(), keepsAxis, sumUp)};
}

/// Folds each line from its first element, which equals starting from the specification's identity.
Tensors folded(const Call& call, const auto& combine) {
  return alongAxisOfEither(call, true, [&](const auto& line) {
    return std::accumulate(line.begin() + 1, line.end(), line.front(), combine);
  });
}

Kernel reductionToExtreme(bool isMaximum) {
  return [isMaximum](const Call& call) {
    return folded(call, [=, ignoresNan = call.is("nan_mode", "IGNORE")](auto a, auto b) {
      return extremeOf(a, b, isMaximum, ignoresNan);
    });
  };
}

Tensors sumAlongAxis(const Call& call) {
  return folded(call, [accumulator = ElementType::integer(
                           std::max(32, call[0].type.bits))]<class T>(T a, T b) {
    if constexpr (std::is_floating_point_v<T>)
      return a + b;
    else
      return fitting(__int128{a} + b, accumulator);
  });
}

Tensors productAlongAxis(const Call& call) {
  return folded(call, []<class T>(T a, T b) {
    if constexpr (std::is_floating_point_v<T>)
      return a * b;
    else
      return static_cast<T>(__int128{a} * b);
  });
}

/// Finds the first maximum. A NaN counts as the greatest value or, if it is ignored, the least.
Tensors argMax(const Call& call) {
  return alongAxisOfEither(
      call, false, [ignoresNan = call.is("nan_mode", "IGNORE")](const auto& line) {
        const auto isLess = [&](auto a, auto b) {
          return std::isnan(a) == std::isnan(b) ? a < b : std::isnan(a) == ignoresNan;
        };
        return qint64{std::ranges::max_element(line, isLess) - line.begin()};
      });
}

} // namespace

void addReductions(Kernels& kernels) {
  // On booleans, "all" is the minimum and "any" the maximum.
  kernels.insert(Kernels{{"reduce_max", reductionToExtreme(true)},
                         {"reduce_min", reductionToExtreme(false)},
                         {"reduce_any", reductionToExtreme(true)},
                         {"reduce_all", reductionToExtreme(false)},
                         {"reduce_sum", sumAlongAxis},
                         {"reduce_product", productAlongAxis},
                         {"argmax", argMax}});
}

} // namespace passlens::reference
