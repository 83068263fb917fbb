#include "tests/engine/executed.h"
#include "tests/engine/single_op.h"
#include "tests/support/draw.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

/// The parts of a SingleOp. "#" marks an extent that may be changed, and "@" any other such number.
struct MarkedOp {
  QString op, attributes, operands, results;

  SingleOp written(bool hasDynamicArguments) const {
    const auto plain = [](QString text) { return text.remove('#').remove('@'); };
    return {op, plain(attributes), plain(operands), plain(results), hasDynamicArguments};
  }
};

QString tensor(const Extents& shape, const char* element = "f32") {
  return '#' + joined(shape, "x#") + 'x' + element;
}

QString list(const Extents& numbers) {
  return "[@" + joined(numbers, ", @") + ']';
}

qint64 small() {
  return drawBetween(1, 3);
}

Extents drawShape() {
  Extents shape(drawBetween(1, 3));
  std::ranges::generate(shape, small);
  return shape;
}

constexpr const char* zeroPoints = " | const 1xf32: 0.0 | const 1xf32: 0.0";

/// From the outputs to the inputs, which is the other way than the rules go.
MarkedOp drawWindow() {
  const auto op = drawFrom<QString>(
      {"conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d", "avg_pool2d", "max_pool2d"});
  const bool isPool = op.endsWith("pool2d");
  const bool isTransposed = op == "transpose_conv2d";
  Extents dense, sparse, kernel, stride, dilation, pad;
  while (dense.size() < (op == "conv3d" ? 3 : 2)) {
    kernel += small() + 1;
    stride += small();
    dilation += isPool || isTransposed ? 1 : small();
    sparse += small() + 1;
    pad += {drawBetween(0, 1), drawBetween(0, 1)};
    const qint64 padding = pad.last() + pad.end()[-2];
    dense += ((sparse.last() - 1) * stride.last()) + ((kernel.last() - 1) * dilation.last()) + 1 +
             (isTransposed ? padding : -padding);
  }
  const qint64 batch = small();
  const qint64 channels = small();
  const qint64 more = small();
  const qint64 outputs = isPool ? channels : op == "depthwise_conv2d" ? channels * more : more;
  const QString input =
      tensor(Extents{batch} + (isTransposed ? sparse : dense) + Extents{channels});
  const QString output =
      tensor(Extents{batch} + (isTransposed ? dense : sparse) + Extents{outputs});
  QString attributes = (isTransposed ? "out_pad = " : "pad = ") + list(pad) +
                       ", stride = " + list(stride) +
                       (op == "max_pool2d" ? "" : ", acc_type = f32");
  if (isPool)
    return {op, attributes + ", kernel = " + list(kernel),
            input + (op == "max_pool2d" ? "" : zeroPoints), output};
  const QString weight =
      tensor(op == "depthwise_conv2d" ? kernel + Extents{channels, more}
                                      : Extents{more} + kernel + Extents{channels});
  return {op, attributes + (isTransposed ? "" : ", dilation = " + list(dilation)),
          input + " | " + weight + " | " + tensor({drawFrom<qint64>({1, outputs})}) + zeroPoints,
          output};
}

MarkedOp drawOfFixedRank() {
  const qint64 n = small();
  const qint64 h = small();
  const qint64 c = small();
  const qint64 w = small();
  const QString image = tensor({n, 1 << h, 1 << w});
  const QString half = tensor({n, 1 << h, (1 << (w - 1)) + 1});
  return drawFrom<MarkedOp>(
      {{"matmul", "", tensor({n, h, c}) + " | " + tensor({n, c, w}) + zeroPoints,
        tensor({n, h, w})},
       {"gather", "", tensor({n, h, c}) + " | " + tensor({n, w}, "i32"), tensor({n, w, c})},
       {"scatter", "",
        tensor({n, h, c}) + " | " + tensor({n, 1}, "i32") + " | " + tensor({n, 1, c}),
        tensor({n, h, c})},
       {"fft2d", "inverse = false", image + " | " + image, image + " | " + image},
       {"rfft2d", "", image, half + " | " + half},
       {"resize", "mode = BILINEAR",
        tensor({n, h + 1, w + 1, c}) + " | " + list({4, 2, c, 1}) + " | " + list({-1, 0}) + " | " +
            list({1, 0}),
        tensor({n, (2 * h) + 2, (w * c) + 1, c})}});
}

MarkedOp drawOfAnyRank() {
  const Extents shape = drawShape();
  const int axis = drawBetween(0, shape.size() - 1);
  const auto with = [&](qint64 extent, Extents changed) {
    changed[axis] = extent;
    return changed;
  };
  const Extents zeros(shape.size(), 0);
  const Extents ones(shape.size(), 1);
  const QString whole = tensor(shape);
  const QString flat = tensor(with(1, shape));
  const QString twice = tensor(with(2 * shape[axis], shape));
  const QString along = QString("axis = @%1 : i32").arg(axis);
  Extents padding = zeros + zeros;
  padding[(2 * axis) + 1] = shape[axis];
  Extents order;
  for (qsizetype index = shape.size() - 1; index >= 0; --index)
    order += index;
  const Extents reversed(shape.rbegin(), shape.rend());
  return drawFrom<MarkedOp>(
      {{"add", "", flat + " | " + whole, whole},
       {"mul", "", whole + " | " + flat + " | const 1xi8: 0", whole},
       {"select", "", tensor(with(1, shape), "i1") + " | " + flat + " | " + whole, whole},
       {"tanh", "", whole, whole},
       {"clamp", "min_val = @1 : i8, max_val = @2 : i8", tensor(shape, "i8"), tensor(shape, "i8")},
       {"negate", "", tensor(shape, "i32") + " | const 1xi32: @0 | const 1xi32: @0",
        tensor(shape, "i32")},
       {"rescale",
        "scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, "
        "output_unsigned = false",
        tensor(shape, "i32") + " | const " + tensor({shape.last()}, "i32") + ": 1 | const " +
            tensor({shape.last()}, "i8") + ": 30 | const 1xi32: @0 | const 1xi8: @0",
        tensor(shape, "i8")},
       {"reduce_max", along, whole, flat},
       {"argmax", along, tensor(shape + Extents{2}),
        tensor(shape.first(axis) + shape.sliced(axis + 1) + Extents{2}, "i32")},
       {"reverse", along, whole, whole},
       {"concat", along, whole + " | " + whole, twice},
       {"pad", "", whole + " | " + list(padding) + " | const 1xf32: 0.0", twice},
       {"tile", "", whole + " | " + list(with(2, ones)), twice},
       {"slice", "", twice + " | " + list(with(1, zeros)) + " | " + list(shape), whole},
       {"reshape", "", whole + " | " + list(reversed), tensor(reversed)},
       {"transpose", "perms = array<i32: @" + joined(order, ", @") + '>', whole,
        tensor(reversed)}});
}

void changeOneNumber(MarkedOp& marked) {
  QList<std::pair<QString*, QRegularExpressionMatch>> numbers;
  for (QString* part : {&marked.attributes, &marked.operands, &marked.results})
    for (const auto& number : QRegularExpression(R"(([#@])(-?\d+))").globalMatch(*part))
      numbers += {part, number};
  const auto [part, number] = drawFrom(numbers);
  const int changed = number.captured(2).toInt() + drawFrom<int>({-2, -1, 1, 2});
  // No .npy file of the tests is empty.
  part->replace(number.capturedStart(2), number.capturedLength(2),
                QString::number(number.captured(1) == "#" ? std::max(1, changed) : changed));
}

} // namespace

// The reference gets arguments of dynamic shape, so that MLIR's verifier does not refuse for it.
RC_GTEST_PROP(Rules, GiveAFindingExactlyWhereTheReferenceRefuses, ()) {
  for (int round = 0; round < 4; ++round) {
    MarkedOp marked = drawFrom<MarkedOp (*)()>(
        {drawWindow, drawWindow, drawOfFixedRank, drawOfAnyRank, drawOfAnyRank})();
    RC_LOG() << marked.written(false).source.toStdString() << '\n';
    RC_ASSERT(FinishedEngine(marked.written(false).source, "").findings().isEmpty());

    changeOneNumber(marked);
    RC_LOG() << marked.written(false).source.toStdString() << '\n';
    QList<Finding> findings = FinishedEngine(marked.written(false).source, "").findings();
    findings.removeIf([](const Finding& finding) { return finding.cause == "a -1 for an extent"; });
    // What MLIR's verifier finds, a rule finds too.
    for (const Finding& finding : findings)
      RC_ASSERT_FALSE(finding.cause.isEmpty());

    // MLIR 22 refuses every per-channel rescale whose channels are dynamic.
    const SingleOp dynamic = marked.written(marked.op != "rescale");
    FinishedEngine run(dynamic.source, "");
    const QString outcome = outputsOf(run, "0", dynamic.inputs);
    RC_LOG() << outcome.toStdString() << '\n';
    const QString refusal = outcome.section("cannot be executed: ", 1);
    RC_ASSERT(findings.isEmpty() == (refusal.isEmpty() && !run.steps[0].stopsRun()));
    RC_ASSERT(findings.value(0).message.startsWith(refusal));
  }
}

} // namespace passlens::test
