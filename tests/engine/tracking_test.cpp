#include "tests/engine/finished_engine.h"
#include "tests/support/programs.h"

#include <ranges>

namespace passlens::test {
namespace {

const LoadOptions withDemo{.passPlugins = {DEMO_PLUGIN}};

/// "name:line" for each op with that name.
QStringList originsOf(const Listing& listing, const QString& prefix) {
  QStringList origins;
  for (const ListedOp& op : listing.ops)
    if (op.name.startsWith(prefix))
      origins += op.name + ':' + QString::number(op.source.line);
  return origins;
}

QByteArray withoutLocations(const QByteArray& source) {
  return QString(source)
      .replace(QRegularExpression("(?m)(f32>?|i32)$"), "\\1 loc(unknown)")
      .toUtf8();
}

} // namespace

TEST(Tracking, APassSeesTheLocationsThatItWouldInMlirOpt) {
  const QString passes = "builtin.module(note-locations,func.func(tosa-to-linalg),inline,"
                         "canonicalize,note-locations,cse)";
  const QByteArray source =
      knownCase("two_functions") + "\nmodule @other {\n" + example("lowering") + '}';
  const QByteArray expected =
      runMlirOpt({"--load-pass-plugin=" DEMO_PLUGIN, "-p", passes}, source).out;
  ASSERT_THAT(expected, Has("builtin.file_line_range"));
  protocol::Run request{{"<stdin>", source, *parsePipeline(passes), {}, withDemo}};
  EXPECT_EQ(FinishedEngine(request).text(), expected);

  // A dropped step, a watched pass and the inside of a pass are each another run of it.
  request.snapshotBytes = 0;
  const QByteArray dropped = FinishedEngine(request).text("1");
  EXPECT_THAT(dropped, AllOf(Has("demo.kinds"), Not(Has("opaque"))));
  request.config.disabledPatterns += {"NoSuchPattern"};
  EXPECT_EQ(FinishedEngine(request).text(), expected);
  request.into = StepIndex{1};
  EXPECT_EQ(FinishedEngine(request).ask(protocol::AskExport{{1}}), dropped);
}

TEST(Tracking, AnAssertOnTheGpuKeepsItsFileAndLine) {
  const QByteArray source = "gpu.module @m {\ngpu.func @k(%c: i1) kernel {\ncf.assert %c, \"bad\"\n"
                            "gpu.return } }";
  const QString passes = "builtin.module(gpu.module(convert-gpu-to-nvvm))";
  EXPECT_EQ(FinishedEngine(source, passes).text(), runMlirOpt({"-p", passes}, source).out);
}

TEST(Tracking, OpsWithoutLocationsAreFollowedThroughPatternsAndBuilders) {
  const QByteArray source = R"(func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
      %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
      %1 = tosa.log %0 : (tensor<4xf32>) -> tensor<4xf32>
      %2 = tosa.exp %1 : (tensor<4xf32>) -> tensor<4xf32>
      return %2 : tensor<4xf32>
    })";
  for (const QByteArray& text : {source, withoutLocations(source)}) {
    FinishedEngine run(text, "tosa-to-linalg,one-shot-bufferize,convert-linalg-to-loops");
    EXPECT_THAT(originsOf(run.listing(), "math."),
                ElementsAre("math.exp:2", "math.log:3", "math.exp:4"));
    EXPECT_THAT(originsOf(run.listing(), "scf.for"),
                ElementsAre("scf.for:2", "scf.for:3", "scf.for:4"));
  }
}

TEST(Tracking, AnInlinedOpComesFromItsOriginalAndFromTheCall) {
  FinishedEngine run(R"(func.func @callee(%x: f32) -> f32 {
      %0 = math.exp %x : f32
      return %0 : f32 }
    func.func @main(%x: f32) -> f32 {
      %0 = call @callee(%x) : (f32) -> f32
      return %0 : f32 })",
                     "inline");
  EXPECT_THAT(originsOf(run.listing(), "math."), ElementsAre("math.exp:2", "math.exp:2"));
  EXPECT_EQ(run.ask(protocol::AskHistory{{1}, {.source = {5, 0}}}).opsAt({1}).size(), 1);
}

TEST(Tracking, AnErrorIsAtItsOwnOpAmongOthersWithItsLocation) {
  const FinishedEngine run(withoutLocations(R"(func.func @f(%x: tensor<4xf32>, %y: tensor<*xf32>) {
      %0 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
      %1 = tosa.exp %y : (tensor<*xf32>) -> tensor<*xf32>
      %2 = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
      return })"),
                           "tosa-to-linalg");
  const Diagnostic error = run.steps.last().diagnostics.value(0);
  EXPECT_THAT(error.message, Has("failed to legalize"));
  EXPECT_EQ(error.subject.source.line, 3);
}

TEST(Tracking, AnOpWithAVastFusedLocationHasFewParents) {
  // Each sum is rewritten from the one before, whose locations it takes.
  constexpr int blocks = 200;
  QString source = "func.func private @g(i32) -> i1\nfunc.func @f(%v0: i32) {\n"
                   "%one = arith.constant 1 : i32\ncf.br ^b0\n";
  for (int block = 0; block < blocks; ++block)
    source += QString("^b%1: %v%2 = arith.addi %v%1, %one : i32\n%c%1 = func.call @g(%v%2) : (i32) "
                      "-> i1\ncf.cond_br %c%1, ^exit, ^b%2\n")
                  .arg(block)
                  .arg(block + 1);
  source += QString("^b%1: return\n^exit: return }").arg(blocks);
  FinishedEngine run(source.toUtf8(), "canonicalize");
  const Listing listing = run.listing();
  const auto last =
      std::ranges::find(listing.ops | std::views::reverse, "arith.addi", &ListedOp::name);
  EXPECT_EQ(last->source.line, 5 + (3 * (blocks - 1)));
  EXPECT_THAT(run.ask(protocol::AskHistory{{1}, {{1}, {last->id}}}).opsAt({0}).size(),
              AllOf(testing::Gt(1), testing::Le(17)));
}

TEST(Fingerprint, IsOfTheContentAlone) {
  const QByteArray source = R"(func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
      %0 = arith.subi %x, %y overflow<nsw> : i32
      %1 = arith.constant dense<[1, 2]> : tensor<2xi32>
      %2 = affine.apply affine_map<() -> (3)>()
      cf.cond_br %c, ^a, ^b
    ^a: return %0 : i32
    ^b: return %x : i32 })";
  const auto fingerprintOf = [](const QByteArray& text) {
    const Step step = FinishedEngine(text, "").steps[0];
    EXPECT_EQ(step.status, StepStatus::Ok) << text.toStdString();
    return step.fingerprint;
  };
  const quint64 original = fingerprintOf(source);
  EXPECT_EQ(fingerprintOf("\n// Moved down.\n" + source), original);
  for (const auto& [from, to] : std::to_array<std::array<const char*, 2>>({{"%x, %y", "%y, %x"},
                                                                           {"subi", "addi"},
                                                                           {"nsw", "nuw"},
                                                                           {"[1, 2]", "[1, 3]"},
                                                                           {"2xi32", "2xui32"},
                                                                           {"(3)", "(4)"},
                                                                           {"^a, ^b", "^b, ^a"},
                                                                           {"@f", "@g"}}))
    EXPECT_NE(fingerprintOf(QByteArray(source).replace(from, to)), original) << to;
}

} // namespace passlens::test
