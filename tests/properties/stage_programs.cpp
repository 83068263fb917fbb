#include "tests/properties/stage_programs.h"

#include "core/model/tensor/tensor.h"
#include "tests/support/draw.h"

namespace passlens::test {
namespace {

/// A function around one op.
class OneOp {
public:
  OneOp& argument(const QString& type) {
    arguments_ += use(type) + ": " + type;
    return *this;
  }

  OneOp& constant(const Extents& values, const QString& element) {
    const QString type = tensorOf({values.size()}, element);
    body_ += use(type) + QString(" = \"tosa.const\"() <{values = dense<[%1%2]> : %3}> : () -> %3\n")
                             .arg(joined(values, ", "), element == "f32" ? ".0" : "", type);
    return *this;
  }

  OneOp& shape(const Extents& values) {
    const QString type = QString("!tosa.shape<%1>").arg(values.size());
    body_ += use(type) + QString(" = tosa.const_shape {values = dense<[%1]> : %2} : () -> %3\n")
                             .arg(joined(values, ", "), tensorOf({values.size()}, "index"), type);
    return *this;
  }

  QByteArray as(const QString& op, const QString& attributes, const QString& result,
                int resultCount = 1) const {
    const QString results = QStringList(resultCount, result).join(", ");
    return QString("func.func @main(%1) -> (%2) {\n%3%y:%4 = tosa.%5 %6 %7 : (%8) -> (%2)\nreturn "
                   "%9 : %2\n}")
        .arg(arguments_.join(", "), results, body_, QString::number(resultCount), op,
             operands_.join(", "), attributes.isEmpty() ? "" : '{' + attributes + '}',
             types_.join(", "), resultCount == 1 ? "%y" : "%y#0, %y#1")
        .toUtf8();
  }

private:
  QString use(const QString& type) {
    types_ += type;
    operands_ += "%v" + QString::number(operands_.size());
    return operands_.last();
  }

  QStringList arguments_;
  QStringList operands_;
  QStringList types_;
  QString body_;
};

Extents drawExtents(int rank, int least = 1, int most = 4) {
  Extents extents(rank);
  for (qint64& extent : extents)
    extent = drawBetween(least, most);
  return extents;
}

QByteArray drawBroadcast(const Extents& shape, const QString& element) {
  std::array operands{shape, shape};
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    if (const int stretched = drawBetween(0, 2); stretched < 2)
      operands[stretched][axis] = 1;
  return OneOp()
      .argument(tensorOf(operands[0], element))
      .argument(tensorOf(operands[1], element))
      .as(drawFrom<QString>({"add", "sub", "maximum", "minimum"}), "", tensorOf(shape, element));
}

QByteArray drawAlongAxis(const Extents& whole, const QString& element) {
  Extents shape = whole;
  const int axis = drawBetween(0, shape.size() - 1);
  const QString input = tensorOf(shape, element);
  const auto op =
      drawFrom<QString>({"reduce_sum", "reduce_max", "reduce_min", "argmax", "reverse"});
  if (op == "argmax")
    shape.remove(axis);
  else if (op != "reverse")
    shape[axis] = 1;
  return OneOp().argument(input).as(op, QString("axis = %1 : i32").arg(axis),
                                    tensorOf(shape, op == "argmax" ? "i32" : element));
}

QByteArray drawTile(const Extents& shape, const QString& element) {
  const Extents times = drawExtents(shape.size(), 1, 3);
  Extents tiled = shape;
  std::ranges::transform(shape, times, tiled.begin(), std::multiplies());
  return OneOp()
      .argument(tensorOf(shape, element))
      .shape(times)
      .as("tile", "", tensorOf(tiled, element));
}

QByteArray drawRescale(const Extents& shape, const QString& /*element*/) {
  const bool isPerChannel = drawBetween(0, 1) == 0;
  const int channels = isPerChannel ? shape.last() : 1;
  return OneOp()
      .argument(tensorOf(shape, "i8"))
      .constant(drawExtents(channels, 1 << 29, INT_MAX - 1), "i32")
      .constant(drawExtents(channels, 28, 34), "i8")
      .constant(drawExtents(1, -128, 127), "i8")
      .constant(drawExtents(1, -128, 127), "i8")
      .as("rescale",
          QString("input_unsigned = false, output_unsigned = false, per_channel = %1, "
                  "rounding_mode = %2, scale32 = true")
              .arg(isPerChannel ? "true" : "false",
                   drawFrom<QString>({"SINGLE_ROUND", "DOUBLE_ROUND"})),
          tensorOf(shape, "i8"));
}

QByteArray drawResize(const Extents& /*shape*/, const QString& /*element*/) {
  const Extents input = drawExtents(4, 1, 3);
  Extents output = input;
  Extents scale;
  Extents offset;
  Extents border;
  for (const int axis : {1, 2}) {
    const int up = drawBetween(1, 4);
    const int down = drawBetween(1, 3);
    offset += drawBetween(0, std::min<int>(up, (input[axis] - 1) * up));
    const qint64 reach = ((input[axis] - 1) * up) - offset.last();
    scale << up << down;
    border += -(reach % down);
    output[axis] = (reach / down) + 1;
  }
  const bool isQuantized = drawBetween(0, 1) == 0;
  const auto mode = drawFrom<QString>({"BILINEAR", "NEAREST_NEIGHBOR"});
  return OneOp()
      .argument(tensorOf(input, isQuantized ? "i8" : "f32"))
      .shape(scale)
      .shape(offset)
      .shape(border)
      .as("resize", "mode = " + mode,
          tensorOf(output, !isQuantized         ? "f32"
                           : mode == "BILINEAR" ? "i32"
                                                : "i8"));
}

QByteArray drawGather(const Extents& /*shape*/, const QString& element) {
  const Extents values = drawExtents(3);
  const int picks = drawBetween(1, 5);
  return OneOp()
      .argument(tensorOf(values, element))
      .argument(tensorOf({values[0], picks}, "i32"))
      .as("gather", "", tensorOf({values[0], picks, values[2]}, element));
}

QByteArray drawTable(const Extents& shape, const QString& /*element*/) {
  const bool isWide = drawBetween(0, 1) == 0;
  const QString element = isWide ? "i16" : "i8";
  return OneOp()
      .argument(tensorOf(shape, element))
      .argument(tensorOf({isWide ? 513 : 256}, element))
      .as("table", "", tensorOf(shape, isWide ? "i32" : "i8"));
}

QByteArray drawFft(const Extents& /*shape*/, const QString& /*element*/) {
  const Extents shape{drawBetween(1, 2), 1 << drawBetween(0, 3), 1 << drawBetween(0, 3)};
  if (shape[1] + shape[2] > 4 && drawBetween(0, 1) == 0)
    return OneOp()
        .argument(tensorOf(shape))
        .as("rfft2d", "", tensorOf({shape[0], shape[1], (shape[2] / 2) + 1}), 2);
  return OneOp()
      .argument(tensorOf(shape))
      .argument(tensorOf(shape))
      .as("fft2d", "inverse = " + drawFrom<QString>({"true", "false"}), tensorOf(shape), 2);
}

} // namespace

QByteArray drawTransposedConvolution() {
  const Extents input = drawExtents(4, 1, 3);
  const Extents kernel{drawBetween(1, 2), drawBetween(1, 4), drawBetween(1, 4), input[3]};
  const Extents stride = drawBetween(0, 3) == 0 ? Extents{1, 1} : drawExtents(2, 1, 3);
  Extents output{input[0], 0, 0, kernel[0]};
  Extents pad;
  for (const int axis : {1, 2}) {
    output[axis] = ((input[axis] - 1) * stride[axis - 1]) + kernel[axis];
    for (int side = 0; side < 2; ++side) {
      pad += drawBetween(1 - std::min(kernel[axis], output[axis]), 3);
      output[axis] += pad.last();
    }
  }
  const bool isQuantized = drawBetween(0, 1) == 0;
  const QString element = isQuantized ? "i8" : "f32";
  const QString sum = isQuantized ? "i32" : "f32";
  const auto zeroPoint = [&] { return isQuantized ? drawExtents(1, -128, 127) : Extents{0}; };
  return OneOp()
      .argument(tensorOf(input, element))
      .argument(tensorOf(kernel, element))
      .argument(tensorOf({drawFrom<qint64>({1, kernel[0]})}, sum))
      .constant(zeroPoint(), element)
      .constant(zeroPoint(), element)
      .as("transpose_conv2d",
          QString("acc_type = %1, out_pad = array<i64: %2>, stride = array<i64: %3>")
              .arg(sum, joined(pad, ", "), joined(stride, ", ")),
          tensorOf(output, sum));
}

QByteArray drawOpToLower() {
  const auto draw = drawFrom<QByteArray (*)(const Extents&, const QString&)>(
      {drawBroadcast, drawAlongAxis, drawTile, drawRescale, drawResize, drawGather, drawTable,
       drawFft});
  const Extents shape = drawExtents(drawBetween(1, 4));
  return draw(shape, drawFrom<QString>({"f32", "i32"}));
}

SliceOfPad drawSliceOfPad(bool isGuarded) {
  // See padswap_empty_rank_reduce in docs/known-faults.md.
  const bool reducesRank = drawBetween(0, 3) == 0;
  const int rank = drawBetween(1, 3);
  const Extents source = drawExtents(rank);
  const Extents low = drawExtents(rank, 0, 3);
  // See padswap_unguarded_low.
  const Extents high = drawExtents(rank, isGuarded ? 0 : 1, 3);
  const bool isDynamic = drawBetween(0, 1) == 0;
  SliceOfPad drawn;
  QString arguments;
  const auto spelled = [&](qint64 number) {
    if (!isDynamic || drawBetween(0, 2) > 0)
      return QString::number(number);
    drawn.inputs += "i64: " + QString::number(number);
    const QString name = "%n" + QString::number(drawn.inputs.size());
    arguments += ", " + name + ": index";
    return name;
  };
  std::map<QString, QStringList> parts;
  Extents offsets;
  Extents sizes;
  Extents kept;
  for (int axis = 0; axis < rank; ++axis) {
    const qint64 padded = low[axis] + source[axis] + high[axis];
    offsets += drawBetween(0, padded - 1);
    const bool isDropped = reducesRank && axis == 0;
    sizes += isDropped ? 1 : drawBetween(reducesRank ? 1 : 0, padded - offsets[axis]);
    for (const auto& [name, number] : {std::pair("$LOW", low[axis]),
                                       {"$HIGH", high[axis]},
                                       {"$OFFSETS", offsets[axis]},
                                       {"$SIZES", sizes[axis]}})
      parts[name] += spelled(number);
    const auto isName = [&](const char* part) { return parts[part].last().startsWith('%'); };
    // See padswap_dynamic_in_padding in docs/known-faults.md.
    const bool startsBehind = offsets[axis] >= low[axis] + source[axis] && isName("$SIZES");
    const bool hasDynamicSource = startsBehind || (isDynamic && drawBetween(0, 1) == 0);
    parts["$SOURCE"] += hasDynamicSource ? "?x" : QString("%1x").arg(source[axis]);
    parts["$PADDED"] +=
        hasDynamicSource || isName("$LOW") || isName("$HIGH") ? "?x" : QString("%1x").arg(padded);
    parts["$STRIDES"] += "1";
    parts["$INDICES"] += "%i" + QString::number(axis) + ": index";
    if (isDropped && parts["$SIZES"].last() == "1")
      continue;
    parts["$RESULT"] += isName("$SIZES") ? "?x" : QString("%1x").arg(sizes[axis]);
    kept += sizes[axis];
  }
  QString text = "func.func @main(%x: tensor<$SOURCEi32>" + arguments + R"() -> tensor<$RESULTi32> {
    %fill = arith.constant -1 : i32
    %padded = tensor.pad %x low[$LOW] high[$HIGH] { ^bb0($INDICES): tensor.yield %fill : i32 } : tensor<$SOURCEi32> to tensor<$PADDEDi32>
    %slice = tensor.extract_slice %padded[$OFFSETS] [$SIZES] [$STRIDES] : tensor<$PADDEDi32> to tensor<$RESULTi32>
    return %slice : tensor<$RESULTi32> })";
  parts.try_emplace("$RESULT");
  for (const auto& [name, texts] : parts)
    text.replace(name, texts.join(texts.value(0).endsWith('x') && name != "$INDICES" ? "" : ", "));
  drawn.source = text.toUtf8();

  // The source counts up from 0.
  Extents counted(countOf(source));
  std::iota(counted.begin(), counted.end(), 0);
  drawn.inputs.prepend(joined(source, "x") + "xi32: " + joined(counted, " "));
  drawn.output = typeTextOf(kept, ElementType::integer(32)) + ':';
  for (qint64 index = 0; index < countOf(sizes); ++index) {
    qint64 value = 0;
    for (int axis = 0; const qint64 place : positionOf(index, sizes)) {
      const qint64 inSource = offsets[axis] + place - low[axis];
      value = value < 0 || inSource < 0 || inSource >= source[axis]
                  ? -1
                  : (value * source[axis]) + inSource;
      ++axis;
    }
    drawn.output += ' ' + QString::number(value);
  }
  return drawn;
}

} // namespace passlens::test
