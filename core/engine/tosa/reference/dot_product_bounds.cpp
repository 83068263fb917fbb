#include "core/engine/tosa/reference/dot_product_bounds.h"

#include <numbers>
#include <numeric>

namespace passlens::reference {
namespace {

bool isFourier(const Executed& op) {
  return op.name.endsWith("fft2d");
}

bool isConvolution(const Executed& op) {
  return op.name.contains("conv");
}

Tensor withEach(const Tensor& tensor, Reals numbers, const auto& change) {
  numbers.resize(tensor.count());
  std::ranges::transform(numbers, numbers.begin(), change);
  return Tensor::of(tensor.type, tensor.shape, numbers);
}

/// The specification calls this KS.
qint64 termCountOf(const Executed& op) {
  const Call& call = op.call;
  if (isFourier(op))
    return countOf(call[0].shape.sliced(1)) * call.inputs.size();
  if (isConvolution(op))
    return countOf(op.name == "depthwise_conv2d" ? call[1].shape.first(2)
                                                 : call[1].shape.sliced(1));
  return op.name == "avg_pool2d" ? countOf(call.list("kernel"))
                                 : call[0].shape[op.name == "matmul" ? 2 : call.axis()];
}

/// Each input counts as the largest, as it does without local_bound. A frequency's angles are
/// spread evenly over the multiples of one fraction of a turn.
Reals magnitudesOfFourier(const Executed& op, const Call& wide, qsizetype result) {
  const Shape& from = wide[0].shape;
  const Shape& shape = op.results[0].shape;
  double largest = op.call.resultType.leastNormal();
  for (const Tensor& input : wide.inputs)
    largest = extremeOf(largest, largestMagnitudeOf(input.reals()), true, false);
  QHash<qint64, double> meanWeights;
  Reals magnitudes(countOf(shape));
  for (qint64 index = 0; index < std::ssize(magnitudes); ++index) {
    const qint64 turns = std::lcm(from[1] / std::gcd(index / shape[2] % shape[1], from[1]),
                                  from[2] / std::gcd(index % shape[2], from[2]));
    for (qint64 step = 0, count = meanWeights.contains(turns) ? 0 : turns; step < count; ++step) {
      const double angle =
          2 * std::numbers::pi * static_cast<double>(step) / static_cast<double>(turns);
      const double cosine = std::abs(std::cos(angle));
      const double sine = turns <= 2 ? 0 : std::abs(std::sin(angle));
      meanWeights[turns] += (wide.inputs.size() == 2 ? cosine + sine
                             : result == 0           ? cosine
                                                     : sine) /
                            static_cast<double>(turns);
    }
    magnitudes[index] = largest * meanWeights[turns] * static_cast<double>(from[1] * from[2]);
  }
  return magnitudes;
}

Reals magnitudesOf(const Executed& op, Call wide, qsizetype result) {
  if (isFourier(op))
    return magnitudesOfFourier(op, wide, result);
  const double least = op.call[0].type.leastNormal();
  const bool isGlobal = isConvolution(op) && !op.call.flag("local_bound");
  const double largest = isGlobal ? largestMagnitudeOf(wide[0].reals()) : 0;
  for (qsizetype input = 0; input < (isConvolution(op) ? 3 : op.name == "matmul" ? 2 : 1); ++input)
    wide.inputs[input] = withEach(wide[input], wide[input].reals(), [&](double number) {
      return extremeOf(isGlobal && input == 0 ? largest : std::abs(number), least, true, false);
    });
  return kernelNamed(op.name)(wide)[0].reals();
}

} // namespace

bool isDotProduct(const QString& name) {
  return name.contains("conv") || name.endsWith("fft2d") || name == "matmul" ||
         name == "avg_pool2d" || name == "reduce_sum";
}

double largestMagnitudeOf(const Reals& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0, [](double most, double number) {
    return extremeOf(most, std::abs(number), true, false);
  });
}

Reals dotProductBoundsOf(const Executed& op, const Call& wide, qsizetype result,
                         const Reals& exact) {
  const ElementType& type = op.call.resultType;
  // An implementation may multiply the padding, or leave it out. With such a weight, that matters.
  if (isConvolution(op) && !std::isfinite(largestMagnitudeOf(wide[1].reals())))
    return Reals(exact.size(), HUGE_VAL);
  const double roundings =
      std::ceil(static_cast<double>(termCountOf(op)) /
                std::ldexp(1.0, (op.accumulator.fractionBits - type.fractionBits) / 2)) +
      1;
  Reals bounds = magnitudesOf(op, wide, result);
  for (size_t index = 0; index < bounds.size(); ++index) {
    const double magnitude = bounds[index];
    const double bound =
        2 * roundings * std::max(std::ldexp(magnitude, -1 - type.fractionBits), type.leastNormal());
    bounds[index] = std::isnan(exact[index]) && !isFourier(op)   ? 0
                    : magnitude + bound <= type.greatestFinite() ? bound
                                                                 : HUGE_VAL;
  }
  return bounds;
}

Reals carriedByDotProduct(const Executed& op, const Call& wide, const QList<Reals>& inputBounds) {
  const auto square = [](double number) { return number * number; };
  Reals sums(op.results[0].count());
  for (qsizetype input = 0;
       input < std::min<qsizetype>(inputBounds.size(), isConvolution(op) ? 3 : 2); ++input) {
    const Reals& bounds = inputBounds[input];
    if (bounds.empty())
      continue;
    Reals part(sums.size(), square(largestMagnitudeOf(bounds)) *
                                static_cast<double>(isFourier(op) ? termCountOf(op) : 1));
    if (!isFourier(op) && input < 2) {
      Call squares = wide;
      squares.inputs[input] = withEach(wide[input], bounds, square);
      squares.inputs[1 - input] = withEach(wide[1 - input], wide[1 - input].reals(), square);
      if (isConvolution(op))
        squares.inputs[2] = Tensor::make(wide[2].type, wide[2].shape);
      part = kernelNamed(op.name)(squares)[0].reals();
    }
    std::ranges::transform(sums, part, sums.begin(), std::plus());
  }
  std::ranges::transform(sums, sums.begin(),
                         [](double sum) { return std::isnan(sum) ? HUGE_VAL : std::sqrt(sum); });
  return sums;
}

} // namespace passlens::reference
