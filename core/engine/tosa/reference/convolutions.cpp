#include "core/engine/tosa/reference/products.h"
#include "core/engine/tosa/reference/taps.h"

namespace passlens::reference {
namespace {

/// Returns the tensor's elements minus the zero point.
Reals centred(const Tensor& tensor, const Tensor& zeroPoint) {
  Reals numbers = tensor.reals();
  if (tensor.type.isFloat())
    return numbers;
  const auto zero = static_cast<double>(tensor.type.wrapped(zeroPoint.integer(0)));
  for (double& number : numbers) {
    number -= zero;
    // The integer types that TOSA allows here stay far below this limit.
    illegalIf(std::abs(number) > 0x1p26, "the reference multiplies integers only up to 2^26 here");
  }
  return numbers;
}

Tensors finished(const Call& call, const Shape& shape, Reals sums, const Reals& bias) {
  const size_t channels = shape.last();
  const bool isFloat = call.resultType.isFloat();
  Integers whole(isFloat ? 0 : sums.size());
  for (size_t start = 0; start < sums.size(); start += channels) {
    for (size_t channel = 0; channel < channels; ++channel) {
      double& sum = sums[start + channel];
      const double addend = bias[bias.size() == 1 ? 0 : channel];
      if (isFloat) {
        sum += addend;
        continue;
      }
      illegalIf(std::abs(sum) > 0x1p53, "the reference sums integers only up to 2^53 here");
      whole[start + channel] =
          fitting(__int128{fitting(static_cast<qint64>(sum), call.resultType)} +
                      static_cast<qint64>(addend),
                  call.resultType);
    }
  }
  return {isFloat ? Tensor::of(call.resultType, shape, sums)
                  : Tensor::of(call.resultType, shape, whole)};
}

/// The input is N x (D x) H x W x C, and the weights are OC x (KD x) KH x KW x C. The padding is
/// multiplied as zeros, which the specification allows.
Tensors convolve(const Call& call, std::vector<AxisTaps> axes) {
  const Shape& inputShape = call[0].shape;
  const qint64 channels = inputShape.last();
  Shape shape{inputShape[0]};
  for (const AxisTaps& axis : axes)
    shape += axis.outputs;
  const qint64 rows = countOf(shape);
  shape += call[1].shape[0];
  const qint64 planes = axes.size() == 3 ? inputShape[1] : 1;
  if (axes.size() == 2)
    axes.insert(axes.begin(), {1, 1, {0}});
  const qint64 height = inputShape[inputShape.size() - 3];
  const qint64 width = inputShape[inputShape.size() - 2];

  const Reals input = centred(call[0], call[3]);
  const RowMaker window = [&](qint64 row, double* numbers) {
    const qint64 x = row % axes[2].outputs;
    const qint64 y = row / axes[2].outputs % axes[1].outputs;
    const qint64 z = row / axes[2].outputs / axes[1].outputs % axes[0].outputs;
    const qint64 batch = row / axes[2].outputs / axes[1].outputs / axes[0].outputs;
    for (qint64 kz = 0; kz < axes[0].taps; ++kz) {
      for (qint64 ky = 0; ky < axes[1].taps; ++ky) {
        for (qint64 kx = 0; kx < axes[2].taps; ++kx, numbers += channels) {
          const std::array at{axes[0].at(z, kz), axes[1].at(y, ky), axes[2].at(x, kx)};
          if (std::ranges::min(at) < 0)
            std::fill_n(numbers, channels, 0.0);
          else
            std::copy_n(&input[((((((batch * planes) + at[0]) * height) + at[1]) * width) + at[2]) *
                               channels],
                        channels, numbers);
        }
      }
    }
  };
  const Reals weights = centred(call[1], call[4]);
  const qint64 depth = countOf(call[1].shape.sliced(1));
  Reals sums(countOf(shape));
  multiplyRows(rows, window, {weights.data(), depth, shape.last(), 1, depth}, sums.data());
  return finished(call, shape, std::move(sums), call[2].reals());
}

Kernel convolution(qsizetype spatialAxes) {
  return [spatialAxes](const Call& call) {
    std::vector<AxisTaps> axes;
    axes.reserve(spatialAxes);
    for (qsizetype axis = 0; axis < spatialAxes; ++axis)
      axes.push_back(tapsOf(call, axis, call[1].shape[axis + 1]));
    return convolve(call, axes);
  };
}

Tensors transposedConvolution(const Call& call) {
  std::vector<AxisTaps> axes;
  for (qsizetype axis = 0; axis < 2; ++axis) {
    const qint64 extent = call[0].shape[axis + 1];
    const qint64 taps = call[1].shape[axis + 1];
    const qint64 stride = call.list("stride")[axis];
    const Shape pad = call.list("out_pad").sliced(2 * axis, 2);
    AxisTaps& along =
        axes.emplace_back(AxisTaps{((extent - 1) * stride) + pad[0] + pad[1] + taps, taps});
    for (qint64 output = 0; output < along.outputs; ++output) {
      for (qint64 tap = 0; tap < taps; ++tap) {
        const qint64 spread = output - pad[0] - tap;
        along.positions.push_back(
            spread >= 0 && spread % stride == 0 && spread / stride < extent ? spread / stride : -1);
      }
    }
  }
  return convolve(call, axes);
}

Tensors depthwiseConvolution(const Call& call) {
  const Shape& inputShape = call[0].shape;
  const Shape& kernel = call[1].shape;
  const AxisTaps down = tapsOf(call, 0, kernel[0]);
  const AxisTaps across = tapsOf(call, 1, kernel[1]);
  const qint64 channels = kernel[2] * kernel[3];
  const Shape shape{inputShape[0], down.outputs, across.outputs, channels};

  const Reals weights = centred(call[1], call[4]);
  const Reals bias = call[2].reals();
  // With each input channel repeated for its outputs, a tap is one product of two vectors.
  const auto inputRow = [&](qint64 row) {
    const qint64 count = inputShape[2] * inputShape[3];
    const qint64 size = count * call[0].type.bytes();
    const Tensor own{call[0].type,
                     {count},
                     QByteArray::fromRawData(call[0].data.constData() + (row * size), size)};
    return centred(kernel[3] == 1 ? own
                                  : gathered(own.type, own.data.constData(),
                                             stridedOffsets({count, kernel[3]}, {1, 0})),
                   call[3]);
  };
  // Rows are converted one at a time, since whole tensors of doubles would cost more than the sums.
  Tensor result = Tensor::make(call.resultType, shape);
  inParallel(shape[0] * shape[1], shape[2] * call[1].count() * 4,
             [&, output = result.data.data()](qint64 begin, qint64 end) {
               for (qint64 row = begin; row < end; ++row) {
                 Reals sums(shape[2] * channels);
                 for (qint64 ky = 0; ky < down.taps; ++ky) {
                   const qint64 y = down.at(row % shape[1], ky);
                   const Reals input =
                       y < 0 ? Reals() : inputRow((row / shape[1] * inputShape[1]) + y);
                   for (qint64 x = 0; x < shape[2] && y >= 0; ++x)
                     for (qint64 kx = 0; kx < across.taps; ++kx)
                       if (across.at(x, kx) >= 0)
                         addProducts(&sums[x * channels], &input[across.at(x, kx) * channels],
                                     &weights[((ky * across.taps) + kx) * channels], channels);
                 }
                 const QByteArray bytes =
                     finished(call, {shape[2], channels}, std::move(sums), bias)[0].data;
                 std::ranges::copy(bytes, output + (row * bytes.size()));
               }
             });
  return {result};
}

Tensors matrixProduct(const Call& call) {
  const Shape& left = call[0].shape;
  const Shape& right = call[1].shape;
  const Shape shape{left[0], left[1], right[2]};
  const qint64 depth = left[2];
  const Reals a = centred(call[0], call[2]);
  const Reals b = centred(call[1], call[3]);
  Reals sums(countOf(shape));
  for (qint64 batch = 0; batch < shape[0]; ++batch)
    multiplyRows(
        shape[1],
        [&](qint64 row, double* numbers) {
          std::copy_n(a.data() + (((batch * shape[1]) + row) * depth), depth, numbers);
        },
        {b.data() + (batch * depth * shape[2]), depth, shape[2], shape[2], 1},
        sums.data() + (batch * shape[1] * shape[2]));
  return finished(call, shape, std::move(sums), {0});
}

} // namespace

void addConvolutions(Kernels& kernels) {
  kernels.insert(Kernels{{"conv2d", convolution(2)},
                         {"conv3d", convolution(3)},
                         {"transpose_conv2d", transposedConvolution},
                         {"depthwise_conv2d", depthwiseConvolution},
                         {"matmul", matrixProduct}});
}

} // namespace passlens::reference
