#include "core/model/execution/verdict.h"
#include "tests/engine/executed.h"
#include "tests/properties/networks.h"
#include "tests/properties/stage_programs.h"
#include "tests/support/defined_programs.h"
#include "tests/support/draw.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

/// A quantized layer with any window, zero points and scale. It has none of the ops of
/// docs/known-faults.md.
QByteArray drawQuantizedLayer() {
  const int kernel = drawBetween(1, 3);
  const int stride = drawBetween(1, 2);
  const int dilation = drawBetween(1, 2);
  const int pad = drawBetween(0, kernel - 1);
  const int outputs = drawBetween(2, 4);
  const int side = ((outputs - 1) * stride) + ((kernel - 1) * dilation) + 1 - pad;
  const bool isDepthwise = drawBetween(0, 1) == 0;
  const std::map<QString, QString> choices{
      {"$IN", tensorOf({1, side, side, 2}, "i8")},
      {"$WEIGHTS",
       tensorOf(isDepthwise ? Extents{kernel, kernel, 2, 2} : Extents{4, kernel, kernel, 2}, "i8")},
      {"$SUMS", tensorOf({1, outputs, outputs, 4}, "i32")},
      {"$LAYER", tensorOf({1, outputs, outputs, 4}, "i8")},
      {"$OUT", tensorOf({1, outputs, outputs - 1, 4}, "i8")},
      {"$CONV", isDepthwise ? "depthwise_conv2d" : "conv2d"},
      {"$WINDOW", QString("pad = array<i64: %1, 0, 0, %1>, stride = array<i64: %2, %2>, dilation = "
                          "array<i64: %3, %3>")
                      .arg(pad)
                      .arg(stride)
                      .arg(dilation)},
      {"$ZERO", QString::number(drawBetween(-128, 127))},
      {"$SCALE", QString::number(drawBetween(1 << 29, INT_MAX - 1))},
      {"$SHIFT", QString::number(drawBetween(36, 41))},
      {"$ROUND", drawFrom<QString>({"SINGLE_ROUND", "DOUBLE_ROUND"})},
      {"$BITS", drawFrom<QString>({"bitwise_xor", "bitwise_or", "maximum", "minimum"})}};
  QString text =
      R"(func.func @main(%x: $IN, %w: $WEIGHTS, %b: tensor<4xi32>, %y: $LAYER, %table: tensor<256xi8>) -> $OUT {
    %z = "tosa.const"() <{values = dense<$ZERO> : tensor<1xi8>}> : () -> tensor<1xi8>
    %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %m = "tosa.const"() <{values = dense<$SCALE> : tensor<1xi32>}> : () -> tensor<1xi32>
    %s = "tosa.const"() <{values = dense<$SHIFT> : tensor<1xi8>}> : () -> tensor<1xi8>
    %0 = tosa.$CONV %x, %w, %b, %z, %z {acc_type = i32, $WINDOW} : ($IN, $WEIGHTS, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> $SUMS
    %1 = tosa.rescale %0, %m, %s, %none, %z {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = $ROUND, scale32 = true}
        : ($SUMS, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> $LAYER
    %2 = tosa.table %1, %table : ($LAYER, tensor<256xi8>) -> $LAYER
    %3 = tosa.$BITS %2, %y : ($LAYER, $LAYER) -> $LAYER
    %4 = tosa.avg_pool2d %3, %z, %z {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : ($LAYER, tensor<1xi8>, tensor<1xi8>) -> $OUT
    return %4 : $OUT })";
  for (const auto& [name, choice] : choices)
    text.replace(name, choice);
  return text.toUtf8();
}

void checkAgreementAt(FinishedEngine& run, const QString& step) {
  const InputChoice inputs{.seed = static_cast<quint64>(drawBetween(0, 999))};
  const Execution reference = executionOf(run, "0", inputs);
  const Execution lowered = executionOf(run, step, inputs);
  for (const Execution& execution : {reference, lowered})
    RC_ASSERT(execution.failure.value_or(Error()).message.toStdString() == "");
  const auto mismatch =
      firstMismatch(reference, lowered, {.coarsestFloat = reference.signature.coarsestFloat});
  RC_ASSERT((mismatch ? "step " + step + ": " + mismatch->description() : "").toStdString() == "");
}

void checkAgreement(const QByteArray& source) {
  RC_LOG() << source.toStdString();
  FinishedEngine run(source, "to-llvm");
  checkAgreementAt(run, QString::number(drawFrom<int>(
                            {run.at("lowering").value, drawBetween(2, run.at("last").value)})));
}

/// Also that each of the stage's figures finds nothing wrong.
void checkStage(const QByteArray& source, const QString& stage, const char* gone) {
  RC_LOG() << source.toStdString();
  FinishedEngine run(source);
  RC_ASSERT(run.steps.size() == run.plan.size());
  RC_ASSERT(!run.text(stage).contains(gone));
  checkAgreementAt(run, stage);
  for (const Figure& figure : run.figuresOf("%y:", stage))
    RC_ASSERT(!figure.showsFault());
}

} // namespace

RC_GTEST_PROP(Interpreter, EqualsTheJitAtAnyStep, ()) {
  const QByteArray source = definedProgram(drawBetween);
  const QString pipeline = soundPipeline(drawBetween).join(',');
  FinishedEngine run(source, pipeline);
  const QString step = QString::number(
      drawFrom<int>({0, drawBetween(1, run.at("last").value), run.at("last").value}));
  RC_LOG() << source.toStdString() << pipeline.toStdString() << "\nstep " << step.toStdString();
  const InputChoice inputs{.seed = static_cast<quint64>(drawBetween(0, 999)),
                           .round = drawBetween(0, 1)};
  const Execution interpreted =
      executionOf(run, step, inputs, {.tracksBounds = true}, Runner::Interpreter);
  const Execution compiled = executionOf(run, step, inputs, {}, Runner::Jit);
  for (const Execution& execution : {interpreted, compiled})
    RC_ASSERT(execution.failure.value_or(Error()).message.toStdString() == "");
  RC_ASSERT(interpreted.observables().size() == compiled.observables().size());
  for (const CapturedValue& value : interpreted.observables())
    RC_ASSERT(value.definedness.isEmpty());
  const auto mismatch = firstMismatch(interpreted, compiled, {Criterion::Basis::Bounds});
  RC_ASSERT((mismatch ? mismatch->placedDescription() : "").toStdString() == "");
}

RC_GTEST_PROP(Reference, AgreesWithMlirsLoweringOfFloats, ()) {
  checkAgreement(drawNetwork());
}

RC_GTEST_PROP(Reference, EqualsMlirsLoweringOfIntegers, ()) {
  checkAgreement(drawQuantizedLayer());
}

RC_GTEST_PROP(Stages, ADecomposedTransposedConvolutionEqualsTheReference, ()) {
  checkStage(drawTransposedConvolution(), "decomposition", "transpose_conv2d");
}

RC_GTEST_PROP(Stages, ALoweredOpEqualsTheReference, ()) {
  checkStage(drawOpToLower(), "lowering", "tosa.");
}

RC_GTEST_PROP(Stages, ASwappedSliceAndPadEqualTheOriginal, ()) {
  const bool isGuarded = drawBetween(0, 1) == 0;
  const SliceOfPad drawn = drawSliceOfPad(isGuarded);
  RC_LOG() << drawn.source.toStdString() << "\nguard " << isGuarded << ", on "
           << drawn.inputs.join(" | ").toStdString();
  FinishedEngine run(drawn.source,
                     isGuarded ? "swap-slice-of-pad" : "swap-slice-of-pad{guard=false}");
  for (const char* step : {"0", "1"})
    RC_ASSERT(outputsOf(run, step, drawn.inputs).toStdString() == drawn.output.toStdString());
  for (const Figure& figure : run.figuresOf("%slice =", "pad-folding"))
    RC_ASSERT(!figure.showsFault());
}

} // namespace passlens::test
