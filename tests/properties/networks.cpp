#include "tests/properties/networks.h"

#include "tests/support/draw.h"

namespace passlens::test {
namespace {

class NetworkWriter {
public:
  QByteArray write() {
    const Image input{"%x", {1, drawBetween(2, 5), drawBetween(2, 5), drawBetween(1, 3)}};
    images_ += input;
    for (int layers = drawBetween(1, 8); layers > 0; --layers) {
      const auto layer = drawFrom<Image (NetworkWriter::*)(const Image&)>(
          {&NetworkWriter::activation, &NetworkWriter::sum, &NetworkWriter::convolution,
           &NetworkWriter::upsampling, &NetworkWriter::cornerOfPad, &NetworkWriter::reduction});
      images_ +=
          (this->*layer)(drawFrom<Image>({images_.last(), images_.last(), drawFrom(images_)}));
    }
    const Image& result = images_.last();
    return ("func.func @main(%x: " + input.type() + ") -> " + result.type() + " {\n" + body_ +
            "return " + result.name + " : " + result.type() + "\n}\n")
        .toUtf8();
  }

private:
  struct Image {
    QString name;
    Extents shape;
    /// For a !tosa.shape.
    QString ownType;
    QString type() const { return ownType.isEmpty() ? tensorOf(shape) : ownType; }
  };

  Image define(const QString& text, Image result) {
    result.name = "%v" + QString::number(count_++);
    const auto location = drawFrom<QString>(
        {"", "", R"( loc("layer"("net.py":7:1)))", " loc(unknown)", R"( loc(fused["a", "b"]))"});
    body_ += result.name + " = " + text + " -> " + result.type() + location + '\n';
    return result;
  }

  Image op(const QString& name, const QList<Image>& operands, const QString& attributes,
           const Extents& shape) {
    QStringList names;
    QStringList types;
    for (const Image& operand : operands) {
      names += operand.name;
      types += operand.type();
    }
    return define("tosa." + name + ' ' + names.join(", ") + " {" + attributes + "} : (" +
                      types.join(", ") + ')',
                  {{}, shape});
  }

  Image constant(const Extents& shape, const QString& value) {
    return define("\"tosa.const\"() <{values = dense<" + value + "> : " + tensorOf(shape) +
                      "}> : ()",
                  {{}, shape});
  }

  Image weights(const Extents& shape) {
    QByteArray bytes;
    for (qint64 left = std::reduce(shape.begin(), shape.end(), 1LL, std::multiplies()); left > 0;
         --left) {
      const float value = static_cast<float>((((left * 7) + count_) % 9) - 4) / 8;
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    return constant(shape, "\"0x" + bytes.toHex() + '"');
  }

  Image shapeOf(const Extents& values) {
    return define("tosa.const_shape {values = dense<[" + joined(values, ", ") +
                      "]> : " + tensorOf({values.size()}, "index") + "} : ()",
                  {{}, {}, QString("!tosa.shape<%1>").arg(values.size())});
  }

  Image activation(const Image& input) {
    return op(drawFrom<QString>({"tanh", "sigmoid", "erf", "abs", "sin"}), {input}, "",
              input.shape);
  }

  Image sum(const Image& input) {
    QList<Image> fitting{weights({1, 1, 1, input.shape[3]})};
    std::ranges::copy_if(images_, std::back_inserter(fitting),
                         [&](const Image& image) { return image.shape == input.shape; });
    return op(drawFrom<QString>({"add", "sub", "maximum"}), {input, drawFrom(fitting)}, "",
              input.shape);
  }

  Image convolution(const Image& input) {
    const qint64 channels = drawBetween(1, 3);
    const Image zero = constant({1}, "0.0");
    return op("conv2d",
              {input, weights({channels, 3, 3, input.shape[3]}), weights({channels}), zero, zero},
              "acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = "
              "array<i64: 1, 1>",
              {1, input.shape[1], input.shape[2], channels});
  }

  Image upsampling(const Image& input) {
    const qint64 stride = input.shape[1] > 8 ? 1 : drawBetween(1, 2);
    const qint64 kernel = drawBetween(2, 3);
    const Image zero = constant({1}, "0.0");
    return op(
        "transpose_conv2d",
        {input, weights({2, kernel, kernel, input.shape[3]}), weights({2}), zero, zero},
        QString("acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: %1, %1>")
            .arg(stride),
        {1, ((input.shape[1] - 1) * stride) + kernel, ((input.shape[2] - 1) * stride) + kernel, 2});
  }

  Image cornerOfPad(const Image& input) {
    const Image padded = op("pad", {input, shapeOf({0, 0, 1, 1, 2, 0, 0, 0}), constant({1}, "0.5")},
                            "", {1, input.shape[1] + 2, input.shape[2] + 2, input.shape[3]});
    const Extents size{1, 2, 2, input.shape[3]};
    return op("slice",
              {padded, shapeOf({0, drawBetween(0, 1), drawBetween(0, 1), 0}), shapeOf(size)}, "",
              size);
  }

  Image reduction(const Image& input) {
    const int axis = drawBetween(1, 3);
    Extents shape = input.shape;
    shape[axis] = 1;
    return op(drawFrom<QString>({"reduce_sum", "reduce_max"}), {input},
              QString("axis = %1 : i32").arg(axis), shape);
  }

  QList<Image> images_;
  QString body_;
  int count_ = 0;
};

} // namespace

QByteArray drawNetwork() {
  return NetworkWriter().write();
}

} // namespace passlens::test
