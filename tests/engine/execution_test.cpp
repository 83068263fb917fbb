#include "tests/engine/executed.h"

namespace passlens::test {
namespace {

/// Each step that changes the IR must give the same, in the interpreter and in the JIT.
void expectAtEveryStep(const QByteArray& source, const QStringList& inputs, const QString& outputs,
                       const QString& pipeline = "to-llvm") {
  FinishedEngine run(source, pipeline);
  ASSERT_EQ(run.steps.last().diagnostics.value(0).message, "");
  for (const Step& step : run.steps)
    if (step.changed || step.index.value == 0)
      for (const Runner runner : {Runner::Any, Runner::Jit})
        EXPECT_THAT(outputsOf(run, QString::number(step.index.value), inputs, runner), Has(outputs))
            << run.plan[step.index.value].name.toStdString();
}

} // namespace

TEST(Execution, CallsWork) {
  expectAtEveryStep(knownCase("two_functions"), {"4xf32: 1 2 -3 0.5"}, "4xf32: 3 6 -9 1.5");
}

TEST(Execution, DynamicShapesWork) {
  expectAtEveryStep(
      R"(func.func @main(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>) -> (tensor<?x2xf32>, index) {
      %0 = tosa.add %a, %b : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
      %c0 = arith.constant 0 : index
      %rows = tensor.dim %0, %c0 : tensor<?x2xf32>
      return %0, %rows : tensor<?x2xf32>, index })",
      {"2x2xf32: 1 2 3 4", "1x2xf32: 10 20"}, "2x2xf32: 11 22 13 24 | i64: 2");
}

TEST(Execution, TosaWorksInsideOtherDialectsLoops) {
  expectAtEveryStep(R"(func.func @main(%x: tensor<2xi32>, %n: index) -> tensor<2xi32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> tensor<2xi32> {
        %0 = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
        scf.yield %0 : tensor<2xi32>
      }
      return %r : tensor<2xi32> })",
                    {"2xi32: 1 -3", "i64: 4"}, "2xi32: 16 -48", "default");
}

TEST(Execution, UnsignedTensorsKeepTheirSign) {
  expectAtEveryStep(R"(func.func @main(%x: tensor<2xi8>) -> tensor<2xui8> {
      %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
      %s = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
      %i = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
      %o = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
      %r = tosa.rescale %x, %m, %s, %i, %o {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
          : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xui8>
      return %r : tensor<2xui8> })",
                    {"2xi8: -128 127"}, "2xui8: 0 255", "default");
}

TEST(Execution, BuffersVectorsAndAffineLoopsWork) {
  expectAtEveryStep(R"(func.func @main(%m: memref<4xf32>, %v: vector<2xf32>) -> f32 {
      affine.for %i = 0 to 4 step 2 {
        %old = vector.load %m[%i] : memref<4xf32>, vector<2xf32>
        %new = arith.mulf %old, %v : vector<2xf32>
        vector.store %new, %m[%i] : memref<4xf32>, vector<2xf32>
      }
      %sum = vector.reduction <add>, %v : vector<2xf32> into f32
      return %sum : f32 })",
                    {"4xf32: 1 2 3 4", "2xf32: 10 100"}, "f32: 110 | 4xf32: 10 200 30 400");
}

TEST(Execution, ResultsThatBecomeArgumentsAreStillResults) {
  expectAtEveryStep(R"(func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0 = arith.negf %x : tensor<2xf32>
      return %0 : tensor<2xf32> })",
                    {"2xf32: 1 2"}, "2xf32: -1 -2",
                    "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-"
                    "boundaries function-boundary-type-conversion=identity-layout-map},"
                    "buffer-results-to-out-params{modify-public-functions},convert-linalg-to-loops,"
                    "convert-scf-to-cf,convert-to-llvm");
}

TEST(Execution, AnArgumentHasTheLayoutOfItsType) {
  expectAtEveryStep(R"(func.func @main(%m: memref<2x2xi32, strided<[8, 2], offset: 3>>) -> i32 {
      %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<2x2xi32, strided<[8, 2], offset: 3>> -> memref<i32>, index, index, index, index, index
      %flat = memref.reinterpret_cast %base to offset: [0], sizes: [14], strides: [1] : memref<i32> to memref<14xi32>
      %place = arith.constant 11 : index
      %x = memref.load %flat[%place] : memref<14xi32>
      return %x : i32 })",
                    {"2x2xi32: 1 2 3 4"}, "i32: 3 | 2x2xi32: 1 2 3 4");
}

TEST(Execution, PublicGlobalsAndPrintedNumbersAreSeen) {
  expectAtEveryStep(
      R"(memref.global @seen : memref<2xi32> = dense<[1, 2]>
      memref.global "private" @hidden : memref<2xi32> = dense<[3, 4]>
      func.func @main(%v: vector<2xi32>) {
        %c0 = arith.constant 0 : index
        %g = memref.get_global @seen : memref<2xi32>
        vector.store %v, %g[%c0] : memref<2xi32>, vector<2xi32>
        vector.print %v : vector<2xi32>
        return })",
      {"2xi32: 7 -8"}, "2xi32: 7 -8 | 2xi64: 7 -8",
      "convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm");
}

TEST(Execution, MathIsExactNearZero) {
  EXPECT_EQ(
      outputsOf("func.func @main(%x: f32) -> f32 { %0 = math.expm1 %x : f32\n return %0 : f32 }",
                {"f32: 1e-8"}),
      "f32: 1e-08");
}

TEST(Execution, ABadDivisorOrIndexIsNamedAtEveryStep) {
  expectAtEveryStep(knownCase("intdiv_runtime"), {"2xi32: 9 8", "2xi32: 3 0"}, "division by zero");
  expectAtEveryStep(
      R"(func.func @main(%v: tensor<1x2x1xf32>, %i: tensor<1x1xi32>) -> tensor<1x1x1xf32> {
      %0 = tosa.gather %v, %i : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>
      return %0 : tensor<1x1x1xf32> })",
      {"1x2x1xf32: 1", "1x1xi32: 5"}, "is out of range", "default");
}

TEST(Execution, ElidedWeightsFollowTheSeedAndNotTheStep) {
  FinishedEngine run(R"(func.func @main() -> tensor<2x50xf32> {
      %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<2x50xf32>}> : () -> tensor<2x50xf32>
      return %w : tensor<2x50xf32> })",
                     "to-llvm");
  const Execution first = executionOf(run, "0", {});
  EXPECT_THAT(first.notes, ElementsAre(Has("1 constant are elided")));
  EXPECT_EQ(executionOf(run, "last", {}).outputs[0].tensor, first.outputs[0].tensor);
  EXPECT_NE(executionOf(run, "0", {.seed = 1}).outputs[0].tensor, first.outputs[0].tensor);
}

TEST(Execution, AProbeInABodyKeepsEveryNumberThatPasses) {
  FinishedEngine run(knownCase("tanh_then_exp"));
  const Listing listing = run.listing("lowering");
  const OpId exponential = std::ranges::find(listing.ops, "math.exp", &ListedOp::name)->id;
  const Execution execution =
      executionOf(run, "lowering", {.preset = InputPreset::Zeros}, {{exponential}});
  ASSERT_EQ(execution.probed.size(), 2);
  EXPECT_EQ(execution.probed[0].name + ' ' + wholeTextOf(execution.probed[0].tensor),
            "math.exp: operand 0 4xf32: 0 0 0 0");
  EXPECT_EQ(wholeTextOf(execution.probed[1].tensor), "4xf32: 1 1 1 1");
}

} // namespace passlens::test
