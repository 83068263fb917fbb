#include "tests/properties/limit_samples.h"

#include "tests/support/draw.h"

namespace passlens::test {
namespace {

constexpr qint64 maxKernel = 8192;

class SampleWriter {
public:
  LimitSample write(const QString& name) {
    (this->*drawFrom<void (SampleWriter::*)()>(
                {&SampleWriter::pool, &SampleWriter::convolution,
                 &SampleWriter::transposedConvolution, &SampleWriter::fft, &SampleWriter::resize,
                 &SampleWriter::rank, &SampleWriter::size, &SampleWriter::list,
                 &SampleWriter::nesting, &SampleWriter::elementType, &SampleWriter::pad,
                 &SampleWriter::slice}))();
    return {QString("func.func @%1(%2) {\n%3return\n}\n").arg(name, arguments_.join(", "), body_),
            excesses_};
  }

private:
  struct Value {
    QString name, type;
  };

  /// Mostly small, so that many ops have one quantity at its limit and no other over.
  static qint64 near(qint64 limit) {
    return drawBetween(0, 2) > 0 ? drawBetween(1, 3) : limit + drawBetween(-1, 1);
  }

  qint64 held(qint64 value, qint64 limit = maxKernel) {
    if (value > limit)
      excesses_.insert(value);
    return value;
  }

  Value argument(const QString& type) {
    const QString name = "%a" + QString::number(arguments_.size());
    arguments_ += name + ": " + type;
    return {name, type};
  }

  Value zero() {
    body_ +=
        "%z = \"tosa.const\"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>\n";
    return {"%z", "tensor<1xf32>"};
  }

  void op(const QString& name, const QList<Value>& operands, const QString& attributes,
          const QString& results) {
    QStringList names;
    QStringList types;
    for (const Value& operand : operands) {
      names += operand.name;
      types += operand.type;
    }
    body_ += QString("tosa.%1 %2 {%3} : (%4) -> (%5)\n")
                 .arg(name, names.join(", "), attributes, types.join(", "), results);
  }

  static QString array(const char* name, const Extents& values) {
    return QString("%1 = array<i64: %2>").arg(name, joined(values, ", "));
  }

  struct Axes {
    Extents input, output, kernel, stride, dilation, pad;
  };

  /// Adds an axis whose input is just long enough for a whole number of strides.
  void addAxis(Axes& axes, qint64 kernel, qint64 dilation, qint64 largestPad) {
    const qint64 stride = held(near(maxKernel));
    const qint64 before = held(std::min(near(maxKernel), largestPad));
    const qint64 after = held(std::min(near(maxKernel), largestPad));
    const qint64 unpadded = ((kernel - 1) * dilation) + 1 - before - after;
    const qint64 strides = unpadded > 0 ? 0 : (-unpadded / stride) + 1;
    axes.input += unpadded + (strides * stride);
    axes.output += strides + 1;
    axes.kernel += kernel;
    axes.stride += stride;
    axes.dilation += dilation;
    axes.pad += {before, after};
    held(kernel * dilation);
  }

  static QString image(const Extents& extents) {
    return tensorOf(Extents{1} + extents + Extents{1});
  }

  void pool() {
    Axes axes;
    for (const qint64 kernel : {near(maxKernel), near(maxKernel)})
      addAxis(axes, kernel, 1, kernel - 1);
    const QString window = array("kernel", axes.kernel) + ", " + array("stride", axes.stride) +
                           ", " + array("pad", axes.pad);
    if (drawBetween(0, 1) == 0)
      return op("max_pool2d", {argument(image(axes.input))}, window, image(axes.output));
    const Value point = zero();
    op("avg_pool2d", {argument(image(axes.input)), point, point}, window + ", acc_type = f32",
       image(axes.output));
  }

  void convolution() {
    const auto name = drawFrom<QString>({"conv2d", "conv3d", "depthwise_conv2d"});
    Axes axes;
    while (axes.input.size() < (name == "conv3d" ? 3 : 2)) {
      const auto dilation = drawFrom<qint64>({1, 1, 2, near(maxKernel)});
      addAxis(axes, dilation > 3 ? 1 : near(maxKernel / dilation), dilation, INT_MAX);
    }
    const QString weights =
        name == "depthwise_conv2d" ? tensorOf(axes.kernel + Extents{1, 1}) : image(axes.kernel);
    const Value point = zero();
    op(name, {argument(image(axes.input)), argument(weights), point, point, point},
       array("dilation", axes.dilation) + ", " + array("stride", axes.stride) + ", " +
           array("pad", axes.pad) + ", acc_type = f32",
       image(axes.output));
  }

  void transposedConvolution() {
    Axes axes;
    for (qsizetype axis = 0; axis < 2; ++axis) {
      axes.kernel += held(near(maxKernel));
      axes.stride += held(near(maxKernel));
      axes.pad += {held(near(maxKernel)), held(near(maxKernel))};
      axes.output += axes.stride.last() + axes.pad[2 * axis] + axes.pad.last() + axes.kernel.last();
    }
    const Value point = zero();
    op("transpose_conv2d",
       {argument(image({2, 2})), argument(image(axes.kernel)), point, point, point},
       array("stride", axes.stride) + ", " + array("out_pad", axes.pad) + ", acc_type = f32",
       image(axes.output));
  }

  void fft() {
    const Extents sides{4, maxKernel / 2, maxKernel, maxKernel * 2};
    const qint64 height = held(drawFrom(sides));
    const qint64 width = held(drawFrom(sides));
    const Value input = argument(tensorOf({1, height, width}));
    const QString half = tensorOf({1, height, (width / 2) + 1});
    if (drawBetween(0, 1) == 0)
      op("fft2d", {input, input}, "inverse = false", input.type + ", " + input.type);
    else
      op("rfft2d", {input}, "", half + ", " + half);
  }

  void resize() {
    const qint64 y = held(near(256), 256);
    const qint64 x = held(near(256), 256);
    body_ +=
        QString(
            "%s = tosa.const_shape {values = dense<[%1, 2, %2, 1]> : tensor<4xindex>} : () -> "
            "!tosa.shape<4>\n"
            "%o = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>\n")
            .arg(2 * y)
            .arg(x);
    const Value none{"%o", "!tosa.shape<2>"};
    op("resize", {argument(image({2, 2})), {"%s", "!tosa.shape<4>"}, none, none},
       "mode = NEAREST_NEIGHBOR", image({y + 1, x + 1}));
  }

  void rank() {
    const Extents shape(held(near(6), 6), 1);
    const Value input = argument(tensorOf(shape));
    const auto name = drawFrom<QString>({"abs", "identity", "reverse", "reduce_sum", "argmax"});
    if (name == "argmax")
      held(shape.size() - 1, 5);
    op(name, {input}, name == "abs" || name == "identity" ? "" : "axis = 0 : i32",
       name == "argmax" ? tensorOf(shape.sliced(1), "i32") : input.type);
  }

  void size() {
    const auto [element, bytes] =
        drawFrom<std::pair<QString, qint64>>({{"i8", 1}, {"f16", 2}, {"f32", 4}});
    const auto type =
        drawFrom<QString>({"tensor<*xf32>", "tensor<2x?xf32>",
                           tensorOf({((1LL << 31) / bytes) + drawBetween(-2, 1)}, element)});
    op("identity", {argument(type)}, "", type);
  }

  void list() {
    const qint64 length = held(near(64), 64);
    op("concat", QList<Value>(length, argument("tensor<1xf32>")), "axis = 0 : i32",
       tensorOf({length}));
  }

  void nesting() {
    const qint64 depth = held(near(6), 6);
    const QString opening = "tosa.cond_if " + argument("tensor<i1>").name + " : tensor<i1> {\n";
    const QString yield = "\"tosa.yield\"() : () -> ()\n";
    body_ += opening.repeated(depth) + (yield + "} else {\n" + yield + "}\n").repeated(depth);
  }

  Value shape(const QString& name, const Extents& numbers) {
    const Value value{name, QString("!tosa.shape<%1>").arg(numbers.size())};
    body_ += name + " = tosa.const_shape {values = dense<[" + joined(numbers, ", ") +
             "]> : " + tensorOf({numbers.size()}, "index") + "} : () -> " + value.type + '\n';
    return value;
  }

  void pad() {
    const Extents ones(drawBetween(2, 6), 1);
    const Value padding = shape("%p", Extents(2 * ones.size(), 0));
    op("pad", {argument(tensorOf(ones)), padding, zero()}, "", tensorOf(ones));
  }

  void slice() {
    const Value start = shape("%s", {drawBetween(1, 3)});
    op("slice", {argument(tensorOf({4})), start, shape("%n", {2})}, "", tensorOf({2}));
  }

  void elementType() {
    const Value input =
        argument(tensorOf({2}, drawFrom<QString>({"i8", "i16", "i32", "i64", "f16", "bf16", "f32",
                                                  "f64", "f8E5M2"})));
    const auto name = drawFrom<QString>({"add", "maximum", "identity", "abs"});
    op(name, QList<Value>(name == "add" || name == "maximum" ? 2 : 1, input), "", input.type);
  }

  QStringList arguments_;
  QString body_;
  std::set<qint64> excesses_;
};

} // namespace

LimitSample drawLimitSample(const QString& name) {
  return SampleWriter().write(name);
}

} // namespace passlens::test
