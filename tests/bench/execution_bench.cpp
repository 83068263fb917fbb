#include "tests/bench/bench.h"
#include "tests/support/programs.h"

#include <QRegularExpression>

namespace passlens::bench {
namespace {

/// The model with a `main` that calls it on constants, as mlir-runner needs.
QString withMain(const Bench& bench, const QString& model) {
  QString text = test::runMlirOpt({model}).out;
  const auto entry =
      QRegularExpression(
          R"(func\.func @(\w+)\(%arg0: (tensor<[^>]*>)[^)]*\) -> \(?(tensor<[^>]*>))")
          .match(text);
  text.replace(entry.capturedStart(1), entry.capturedLength(1), "model");
  text.insert(entry.capturedStart(),
              "func.func @main() {\n%x = arith.constant dense<0.5> : " + entry.captured(2) +
                  "\n%r = call @model(%x) : (" + entry.captured(2) + ") -> " + entry.captured(3) +
                  "\n%u = tensor.cast %r : " + entry.captured(3) +
                  " to tensor<*xf32>\ncall @printMemrefF32(%u) : (tensor<*xf32>) -> "
                  "()\nreturn\n}\nfunc.func private @printMemrefF32(tensor<*xf32>)\n");
  return bench.scratch().write("with-main.mlir", text.toUtf8());
}

/// One compile and run by MLIR's own tools.
double timeOfStockTools(const Bench& bench, const QString& model, int runs) {
  const QString whole = withMain(bench, model);
  const QString pipeline =
      "builtin.module(func.func(tosa-optional-decompositions),canonicalize,func.func(tosa-to-"
      "linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith),"
      "canonicalize,cse,test-math-polynomial-approximation,one-shot-bufferize{bufferize-function-"
      "boundaries function-boundary-type-conversion=identity-layout-map},"
      "convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-"
      "to-llvm,convert-to-llvm,reconcile-unrealized-casts)";
  const QString stock =
      R"(set -o pipefail; mlir-opt-22 "$0" --pass-pipeline="$1" | mlir-runner-22 -O2 --entry-point-result=void --shared-libs="$2")";
  return timeProgram(runs, "bash", {"-c", stock, whole, pipeline, RUNNER_LIBRARIES});
}

void benchAgainstRunner(Bench& bench, const QString& title, const QString& model, int runs) {
  bench.report(title + ", from file to result",
               timeProgram(runs, test::passlensPath(), {"run", model}),
               "mlir-opt | mlir-runner -O2", timeOfStockTools(bench, model, runs), 1);
}

/// The execution alone, without compiling.
double timeAt(const QString& model, const QString& step) {
  return medianOf(3, [&] {
    return test::runPasslens({"run", model, "--at", step, "--json"}).json("ms").toDouble(NAN);
  });
}

} // namespace

void benchRunning(Bench& bench) {
  benchAgainstRunner(bench, "LeNet", bench.corpusModel("linalg_lenet.mlir"), 7);
  benchAgainstRunner(bench, "50 MB of weights",
                     bench.madeModel({"10", "--channels", "256", "--size", "4"}), 3);
}

void benchBlame(Bench& bench) {
  const QString model = bench.corpusModel("tosa0_mobilenetv1_f32.mlir");
  // The stock tools cannot read older TOSA.
  const QString upgraded =
      bench.scratch().write("upgraded.mlir", test::runPasslens({"export", model, "--at", "0"}).out);
  bench.report("blame on MobileNetV1", timeProgram(3, test::passlensPath(), {"blame", model}),
               "mlir-opt | mlir-runner -O2", timeOfStockTools(bench, upgraded, 3), 1);
  const QString small = bench.madeModel({"1"});
  bench.report("blame on a small program",
               timeProgram(7, test::passlensPath(), {"blame", small, "--pipeline", "to-llvm"}),
               "mlir-opt | mlir-runner -O2", timeOfStockTools(bench, small, 7), 3);
}

void benchKernels(Bench& bench) {
  const QString window = "{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, "
                         "1>, stride = array<i64: 1, 1>}";
  const QString volume = "{acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 1, 1, "
                         "1, 1, 1, 1>, stride = array<i64: 1, 1, 1>}";
  for (const auto& [op, attributes, input, weights, result] : std::to_array<std::array<QString, 5>>(
           {{"conv2d", window, "1x56x56x64", "64x3x3x64", "1x56x56x64"},
            {"conv3d", volume, "1x16x16x16x32", "32x3x3x3x32", "1x16x16x16x32"},
            {"depthwise_conv2d", window, "1x112x112x64", "3x3x64x1", "1x112x112x64"},
            {"transpose_conv2d",
             "{acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}",
             "1x28x28x64", "64x4x4x64", "1x58x58x64"},
            {"matmul", "", "1x512x512", "1x512x512", "1x512x512"}})) {
    const bool hasBias = op != "matmul";
    const QString text =
        QString(
            "func.func @main(%x: tensor<$INxf32>, %w: tensor<$WEIGHTSxf32>) -> tensor<$OUTxf32> {\n"
            "%z = \"tosa.const\"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>\n"
            "%r = tosa." +
            op + " %x, %w, %z, %z" + (hasBias ? ", %z " : " ") + attributes +
            " : (tensor<$INxf32>, tensor<$WEIGHTSxf32>" +
            QString(", tensor<1xf32>").repeated(hasBias ? 3 : 2) +
            ") -> tensor<$OUTxf32>\nreturn %r : tensor<$OUTxf32> }")
            .replace("$IN", input)
            .replace("$WEIGHTS", weights)
            .replace("$OUT", result);
    const QString model = bench.scratch().write(op + ".mlir", text.toUtf8());
    bench.report("The reference's " + op, timeAt(model, "0"), "MLIR's lowered code",
                 timeAt(model, "last"), 1);
  }
}

} // namespace passlens::bench
