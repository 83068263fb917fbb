#include "core/engine/tosa/reference/taps.h"

#include <bit>
#include <complex>
#include <numbers>
#include <numeric>

// These kernels read a neighbourhood of an image, or all of it: pools, resize and the FFTs.

namespace passlens::reference {
namespace {

/// The integers of these ops have at most 32 bits, which doubles hold exactly.
Tensor tensorOfDoubles(const ElementType& type, const Shape& shape, const Reals& numbers) {
  return type.isFloat() ? Tensor::of(type, shape, numbers)
                        : Tensor::of(type, shape, Integers(numbers.begin(), numbers.end()));
}

/// `sumUp` gets the elements under each window, without the padding.
Tensors pooled(const Call& call, const std::function<double(const Reals&)>& sumUp) {
  const Shape& from = call[0].shape;
  const AxisTaps down = tapsOf(call, 0, call.list("kernel")[0]);
  const AxisTaps across = tapsOf(call, 1, call.list("kernel")[1]);
  const Shape shape{from[0], down.outputs, across.outputs, from[3]};
  const Reals input = call[0].reals();
  Reals results(countOf(shape));
  Reals window;
  for (qint64 index = 0; index < std::ssize(results); ++index) {
    const qint64 pixel = index / shape[3];
    const qint64 row = pixel / shape[2];
    window.clear();
    for (qint64 ky = 0; ky < down.taps; ++ky)
      for (qint64 kx = 0, y = down.at(row % shape[1], ky); kx < across.taps && y >= 0; ++kx)
        if (const qint64 x = across.at(pixel % shape[2], kx); x >= 0)
          window.push_back(input[(((((row / shape[1] * from[1]) + y) * from[2]) + x) * from[3]) +
                                 (index % shape[3])]);
    results[index] = sumUp(window);
  }
  return {tensorOfDoubles(call.resultType, shape, results)};
}

Tensors maxPool(const Call& call) {
  return pooled(call, [ignoresNan = call.is("nan_mode", "IGNORE")](const Reals& window) {
    return std::accumulate(window.begin(), window.end(), window.front(),
                           [=](double a, double b) { return extremeOf(a, b, true, ignoresNan); });
  });
}

Tensors averagePool(const Call& call) {
  const ElementType& type = call.resultType;
  const qint64 inputZero = type.isFloat() ? 0 : type.wrapped(call[1].integer(0));
  const qint64 outputZero = type.isFloat() ? 0 : type.wrapped(call[2].integer(0));
  return pooled(call, [&](const Reals& window) {
    const double sum = std::accumulate(window.begin(), window.end(), 0.0);
    const qint64 count = std::ssize(window);
    if (type.isFloat())
      return sum / static_cast<double>(count);
    // The specification divides by scaling with a reciprocal of 31 bits.
    const int bits = static_cast<int>(std::bit_width(window.size() - 1));
    const qint64 total =
        fitting(static_cast<qint64>(sum) - (count * inputZero), ElementType::integer(32));
    const qint64 mean =
        applyScale(total, (((qint64{1} << 30) + 1) << bits) / count, 30 + bits, true, false);
    return static_cast<double>(std::clamp(mean + outputZero, type.least(), type.greatest()));
  });
}

/// An output position between two input positions, `part` of `whole` beyond the first.
struct Between {
  qint64 first;
  qint64 second;
  double part;
  double whole;
};

std::vector<Between> samplesAlong(const Call& call, qsizetype axis) {
  const qint64 extent = call[0].shape[axis + 1];
  const qint64 numerator = call.shapeAt(1).value(2 * axis);
  const qint64 denominator = call.shapeAt(1).value((2 * axis) + 1);
  const qint64 offset = call.shapeAt(2).value(axis);
  std::vector<Between> samples(
      ((((extent - 1) * numerator) - offset + call.shapeAt(3).value(axis)) / denominator) + 1);
  for (qint64 position = offset; Between& sample : samples) {
    const qint64 rest = ((position % numerator) + numerator) % numerator;
    const qint64 first = (position - rest) / numerator;
    sample = {std::clamp<qint64>(first, 0, extent - 1),
              std::clamp<qint64>(first + 1, 0, extent - 1), static_cast<double>(rest),
              static_cast<double>(numerator)};
    // Integers are not divided, so their result is scaled by both numerators.
    if (call[0].type.isFloat())
      sample = {sample.first, sample.second, sample.part / sample.whole, 1};
    position += denominator;
  }
  return samples;
}

Tensors resize(const Call& call) {
  const std::vector<Between> down = samplesAlong(call, 0);
  const std::vector<Between> across = samplesAlong(call, 1);
  const Shape& from = call[0].shape;
  const Reals input = call[0].reals();
  const bool isBilinear = call.is("mode", "BILINEAR");
  const auto nearest = [](const Between& sample) {
    return 2 * sample.part >= sample.whole ? sample.second : sample.first;
  };
  Reals results;
  for (qint64 batch = 0; batch < from[0]; ++batch) {
    for (const Between& y : down) {
      for (const Between& x : across) {
        for (qint64 channel = 0; channel < from[3]; ++channel) {
          const auto at = [&](qint64 row, qint64 column) {
            return input[(((((batch * from[1]) + row) * from[2]) + column) * from[3]) + channel];
          };
          const auto alongRow = [&](qint64 row, double weight) {
            return (at(row, x.first) * weight * (x.whole - x.part)) +
                   (at(row, x.second) * weight * x.part);
          };
          results.push_back(isBilinear
                                ? alongRow(y.first, y.whole - y.part) + alongRow(y.second, y.part)
                                : at(nearest(y), nearest(x)));
        }
      }
    }
  }
  return {tensorOfDoubles(call.resultType, {from[0], std::ssize(down), std::ssize(across), from[3]},
                          results)};
}

using Spectrum = std::vector<std::complex<double>>;

/// Computes the DFT as a plain sum, along one axis whose elements are `stride` apart.
Spectrum transformedAlong(const Spectrum& values, qint64 extent, qint64 stride, bool isInverse) {
  Spectrum turns(extent);
  for (qint64 step = 0; step < extent; ++step) {
    turns[step] = std::polar(1.0, (isInverse ? 2 : -2) * std::numbers::pi *
                                      static_cast<double>(step) / static_cast<double>(extent));
    // Quarter turns are made exact, so that terms that should be zero are zero.
    if (4 * step % extent == 0)
      turns[step] = {std::round(turns[step].real()), std::round(turns[step].imag())};
  }
  Spectrum results(values.size());
  for (qint64 index = 0; index < std::ssize(values); ++index) {
    const qint64 frequency = index / stride % extent;
    for (qint64 step = 0; step < extent; ++step)
      results[index] +=
          values[index + ((step - frequency) * stride)] * turns[step * frequency % extent];
  }
  return results;
}

/// Adds one term as the pseudocode does. What an infinity gives depends on which factors are
/// exactly zero, so it cannot go through the two passes.
void addTerm(std::complex<double>& sum, const Call& call, qint64 output, qint64 input,
             std::complex<double> value) {
  const qint64 height = call[0].shape[1];
  const qint64 width = call[0].shape[2];
  const qint64 down = (input / width) * (output / width) % height;
  const qint64 across = (input % width) * (output % width) % width;
  const double angle = (call.flag("inverse") ? -2 : 2) * std::numbers::pi *
                       ((static_cast<double>(down) / static_cast<double>(height)) +
                        (static_cast<double>(across) / static_cast<double>(width)));
  if (call.inputs.size() == 2) {
    sum += std::complex((value.real() * std::cos(angle)) + (value.imag() * std::sin(angle)),
                        (-value.real() * std::sin(angle)) + (value.imag() * std::cos(angle)));
    return;
  }
  const bool hasSine = 2 * down % height != 0 || 2 * across % width != 0;
  sum +=
      std::complex(value.real() * std::cos(angle), hasSine ? -value.real() * std::sin(angle) : 0);
}

/// Computes fft2d or, given one input, rfft2d, which keeps only half of the columns.
Tensors fourier(const Call& call) {
  const Shape& from = call[0].shape;
  const bool isReal = call.inputs.size() == 1;
  Spectrum values(call[0].count());
  const qint64 area = from[1] * from[2];
  std::vector<std::vector<std::pair<qint64, std::complex<double>>>> nonFinite(from[0]);
  for (qint64 index = 0; index < std::ssize(values); ++index) {
    const std::complex value(call[0].real(index), isReal ? 0 : call[1].real(index));
    if (std::isfinite(value.real()) && std::isfinite(value.imag()))
      values[index] = value;
    else
      nonFinite[index / area].emplace_back(index % area, value);
  }
  values = transformedAlong(transformedAlong(values, from[2], 1, call.flag("inverse")), from[1],
                            from[2], call.flag("inverse"));

  const Shape shape{from[0], from[1], isReal ? (from[2] / 2) + 1 : from[2]};
  Tensors parts(2, Tensor::make(call.resultType, shape));
  for (qint64 index = 0; index < countOf(shape); ++index) {
    const qint64 place = (index / shape[2] * from[2]) + (index % shape[2]);
    std::complex<double> value = values[place];
    for (const auto& [input, term] : nonFinite[place / area]) {
      if (std::isnan(value.real()) && std::isnan(value.imag()))
        break;
      addTerm(value, call, place % area, input, term);
    }
    parts[0].setReal(index, value.real());
    parts[1].setReal(index, value.imag());
  }
  return parts;
}

} // namespace

void addWindows(Kernels& kernels) {
  kernels.insert(Kernels{{"max_pool2d", maxPool},
                         {"avg_pool2d", averagePool},
                         {"resize", resize},
                         {"fft2d", fourier},
                         {"rfft2d", fourier}});
}

} // namespace passlens::reference
