#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

/// Returns a pipeline that applies a script, whose own ops start on line 4.
QString pipelineWithScript(const Scratch& scratch, const QByteArray& ops) {
  const QByteArray script =
      "!op = !transform.any_op\nmodule attributes {transform.with_named_sequence} {\n"
      "transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {\n" +
      ops + "\ntransform.yield\n}\n}\n";
  return "transform-preload-library{transform-library-paths=" +
         scratch.write("script.mlir", script) + "},transform-interpreter";
}

const QByteArray payloadOfScripts =
    R"(func.func @f(%a: tensor<8x8xi32>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %p = linalg.matmul ins(%a, %a : tensor<8x8xi32>, tensor<8x8xi32>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %p : tensor<8x8xi32>
})";

const QByteArray matchAndTile =
    "%m = transform.structured.match ops{[\"linalg.matmul\"]} in %root : (!op) -> !op\n"
    "%t, %l = transform.structured.tile_using_for %m tile_sizes [4] : (!op) -> (!op, !op)\n";

} // namespace

TEST(Scripts, StepByTransformOpThroughLoopsCallsAndSearches) {
  const QStringList run{pathOfCase("script_of_all_kinds.mlir"), "--pipeline",
                        "transform-interpreter"};
  const QJsonArray rewrites =
      runPasslens(QStringList{"rewrites", "--json"} + run).json("rewrites").toArray();
  QList<int> lines;
  for (const QJsonValue rewrite : rewrites) {
    EXPECT_EQ(rewrite["kind"], "transform");
    lines += rewrite["script_line"].toInt();
  }
  EXPECT_THAT(lines, ElementsAre(16, 12, 12, 17, 18, 19, 12, 23, 24, 25, 12, 23, 24, 25, 29, 30, 34,
                                 35, 32, 38, 39, 40));
  EXPECT_EQ(rewrites[11]["line"], 3);
  EXPECT_EQ(rewrites[15]["reason"], "transform applied to the wrong op kind");
  const auto textAfter = [&](int rewrite) {
    return runPasslens(QStringList{"export", "--rewrite", QString::number(rewrite)} + run).out;
  };
  EXPECT_EQ(textAfter(7).count("= scf.for"), 0);
  EXPECT_EQ(textAfter(8).count("= scf.for"), 2);
  EXPECT_EQ(textAfter(12).count("= scf.for"), 4);
  EXPECT_EQ(textAfter(22), runMlirOpt({run[0], "--transform-interpreter"}).out);
}

TEST(Scripts, PatternsArePartOfTheirTransformOpAndCanStillBeSwitchedOff) {
  const QStringList run{"-", "--trust", "--run-line", "1", "--at", "transform-interpreter"};
  const QJsonValue vectorizing =
      runPasslens(QStringList{"rewrites", "--json"} + run, example("slow_kernel"))
          .json("rewrites")[3];
  EXPECT_EQ(vectorizing["pattern"], "transform.structured.vectorize_children_and_apply_patterns");
  EXPECT_TRUE(vectorizing["patterns"].toArray().contains("VectorizationPattern"));
  EXPECT_THAT(runPasslens(QStringList{"export", "--skip-pattern", "VectorizationPattern"} + run,
                          example("slow_kernel"))
                  .out,
              Has("= linalg.matmul"));
}

TEST(Scripts, AnErrorIsAtItsOwnFileAndLineWithItsNotes) {
  const Scratch scratch;
  const QString stale = pipelineWithScript(
      scratch, matchAndTile + "%again = transform.structured.generalize %m : (!op) -> !op");
  const Outcome outcome =
      runPasslens({"step", "-", "--json", "--pipeline", stale}, payloadOfScripts);
  QStringList places;
  for (const QJsonValue diagnostic : outcome.json("steps")[2]["diagnostics"].toArray())
    places += diagnostic["file"].toString().section('/', -1) + ':' +
              QString::number(diagnostic["line"].toInt());
  EXPECT_THAT(places, ElementsAre("script.mlir:6", "script.mlir:4", "script.mlir:5", ":2", ":2"));
  const Outcome inside = runPasslens({"rewrites", "-", "--pipeline", stale}, payloadOfScripts);
  EXPECT_THAT(inside.err, AllOf(Has("script.mlir:6:10: error"), Has("6 | %again =")));
  EXPECT_THAT(inside.out, Has("script.mlir:6  failed"));

  const Outcome unparsed = runPasslens(
      {"rewrites", "-", "--pipeline", pipelineWithScript(scratch, "%m = transform.nonsense")},
      payloadOfScripts);
  EXPECT_THAT(unparsed.err, Has("script.mlir:4:"));
  const Outcome inInput = runPasslens({"rewrites", "-", "--pipeline", "cse"}, "transform.nonsense");
  EXPECT_EQ(inInput.exitCode, 1);
  EXPECT_THAT(inInput.err, Has("step 0 stopped the run"));
}

TEST(Scripts, BlameNamesTheTransformOp) {
  const Scratch scratch;
  const QString pipeline = pipelineWithScript(
      scratch, "%f = transform.structured.match ops{[\"func.func\"]} in %root : (!op) -> !op\n"
               "transform.apply_cse to %f : !op\n"
               "%g = transform.apply_registered_pass \"lower-demo\" to %f : (!op) -> !op\n"
               "transform.apply_dce to %g : !op");
  const QByteArray model =
      "func.func @f(%a: f32, %b: f32) -> f32 {\n%c = arith.subf %a, %b : f32\nreturn %c : f32\n}";
  const QStringList run{"-", "--json", "--load-pass-plugin", DEMO_PLUGIN, "--pipeline", pipeline};
  const Outcome outcome = runPasslens(QStringList{"blame"} + run, model);
  EXPECT_EQ(outcome.json("pattern"), "transform.apply_registered_pass") << outcome.out.constData();
  EXPECT_EQ(outcome.json("script_line"), 6);
  EXPECT_EQ(outcome.json("line"), 2);
}

} // namespace passlens::test
