#include "core/model/tensor/npy.h"
#include "tests/properties/networks.h"
#include "tests/support/draw.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/tensors.h"

#include <QJsonArray>
#include <QJsonObject>
#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

const QStringList withDemo{
    "--pipeline", "lower-demo", "--load-pass-plugin", DEMO_PLUGIN, "--load-dialect-plugin",
    DEMO_PLUGIN};

/// A chain of 40 ops that the plugin lowers, with `op` on line 22.
QByteArray chainWith(const QString& op) {
  QString text = "func.func @main(%v0: f32, %y: f32) -> f32 {\n";
  for (int line = 0; line < 40; ++line)
    text += QString(line == 20 ? "%v%2 = " + op + " %v%1, %y : f32\n"
                               : "%v%2 = arith.addf %v%1, %y : f32\n")
                .arg(line)
                .arg(line + 1);
  return (text + "return %v40 : f32\n}\n").toUtf8();
}

QStringList rewritesOf(const Outcome& outcome) {
  QStringList rewrites;
  for (const QJsonValue rewrite : outcome.json("rewrites").toArray())
    rewrites += QString("%1 %2 %3")
                    .arg(rewrite["index"].toInt())
                    .arg(rewrite["pattern"].toString(), rewrite["reason"].toString())
                    .trimmed();
  return rewrites;
}

} // namespace

TEST(RewritesCommand, ListsPatternsFoldsAndErasuresInOrder) {
  const QByteArray source = R"(func.func @f(%x: i8) -> i8 {
    %one = arith.constant 1 : i8
    %dead = arith.subi %x, %one : i8
    %same = arith.muli %x, %one : i8
    %next = arith.addi %same, %one : i8
    %last = arith.addi %next, %one : i8
    return %last : i8
  })";
  const Outcome outcome =
      runPasslens({"rewrites", "-", "--json", "--pipeline", "canonicalize"}, source);
  EXPECT_THAT(rewritesOf(outcome),
              ElementsAre("1 erase of arith.subi", "2 fold of arith.muli", "3 AddIAddConstant",
                          "4 erase of arith.addi", "5 erase of arith.constant"));
  EXPECT_EQ(outcome.json("rewrites")[1]["kind"], "fold");
  EXPECT_EQ(outcome.json("rewrites")[1]["line"], 4);
  EXPECT_THAT(runPasslens({"rewrites", "-", "--summary", "--pipeline", "canonicalize"}, source).out,
              Has("AddIAddConstant"));
}

TEST(RewritesCommand, AFailureToLegalizeHasItsReasonsUnasked) {
  const QByteArray said = runPasslens({"step", "-"}, knownCase("resize_dynamic")).err;
  EXPECT_EQ(said.count(": note: "), 3) << said.toStdString();
  EXPECT_THAT(said, Has("GenericResizeConverter: "));
}

TEST(RewritesCommand, ARewriteThatIsRolledBackDoesNotCount) {
  const Outcome outcome =
      runPasslens({"rewrites", "-", "--json", "--failed", "--pipeline", "convert-to-llvm",
                   "--skip-pattern", "fold of arith.addi"},
                  "func.func @f(%x: i8) -> i8 {\n%0 = arith.addi %x, %x : i8\nreturn %0 : i8\n}");
  EXPECT_THAT(rewritesOf(outcome), Contains("0 fold of arith.addi it is switched off"));
  const Outcome undone =
      runPasslens({"rewrites", "-", "--json", "--failed", "--pipeline", "convert-scf-to-cf",
                   "--skip-pattern", "WhileLowering", "--skip-pattern", "ForLowering"},
                  "func.func @f(%n: index) {\nscf.parallel (%i) = (%n) to (%n) step (%n) "
                  "{\n\"a.b\"() : () -> ()\n}\nreturn\n}");
  EXPECT_THAT(rewritesOf(undone), Contains(Has("0 ParallelLowering it was rolled back")));
}

TEST(RewritesCommand, APatternOrOneRewriteCanBeSwitchedOff) {
  const QByteArray source =
      chainWith("arith.subf").replace("%v31 = arith.addf", "%v31 = arith.subf");
  const auto exported = [&](const QStringList& flags) {
    return runPasslens(QStringList{"export", "-"} + withDemo + flags, source).out;
  };
  EXPECT_EQ(exported({}).count("arith.subf"), 0);
  EXPECT_EQ(exported({"--skip-rewrite", "1:1"}).count("arith.subf"), 1);
  EXPECT_EQ(exported({"--skip-pattern", "WrongSubtraction"}).count("arith.subf"), 2);
  EXPECT_EQ(exported({"--rewrite", "1"}).count("arith.subf"), 1);
  EXPECT_EQ(exported({"--rewrite", "2"}), exported({}));
  EXPECT_EQ(runPasslens(QStringList{"export", "-", "--rewrite", "3"} + withDemo, source).exitCode,
            2);
  EXPECT_EQ(runPasslens(QStringList{"blame", "-", "--skip-pattern", "WrongSubtraction"} + withDemo,
                        source)
                .exitCode,
            0);
}

TEST(PlantedFaults, AWrongPatternIsNamed) {
  const Outcome outcome =
      runPasslens(QStringList{"blame", "-", "--json"} + withDemo, chainWith("arith.subf"));
  EXPECT_EQ(outcome.json("pattern"), "WrongSubtraction");
  EXPECT_EQ(outcome.json("line"), 22);
}

TEST(PlantedFaults, ACrashOrAHangNamesItsPatternAndOp) {
  for (const auto& [op, cause] :
       {std::pair("arith.divf",
                  "crashed with SIGABRT, in CrashingDivision, on the arith.divf of line 22"),
        {"arith.remf", "limit of 1 s, in StuckRemainder, on the arith.remf of line 22"},
        {"arith.maximumf",
         "its latest rewrite was EndlessSwap, on the arith.maximumf of line 22"}}) {
    const Outcome outcome =
        runPasslens(QStringList{"step", "-", "--json", "--timeout", "1"} + withDemo, chainWith(op));
    EXPECT_EQ(outcome.exitCode, 3);
    EXPECT_THAT(outcome.json("steps")[1]["cause"].toString(), Has(cause));
  }
}

TEST(PlantedFaults, TheRewritesBeforeADeathCanBeRead) {
  const QByteArray source =
      chainWith("arith.divf").replace("%v31 = arith.addf", "%v31 = arith.subf");
  const Outcome crashed = runPasslens(QStringList{"rewrites", "-", "--json"} + withDemo, source);
  EXPECT_EQ(crashed.exitCode, 3);
  EXPECT_THAT(rewritesOf(crashed), ElementsAre("1 WrongSubtraction"));
  const Outcome endless =
      runPasslens(QStringList{"export", "-", "--rewrite", "1001", "--timeout", "3"} + withDemo,
                  chainWith("arith.maximumf"));
  EXPECT_THAT(endless.out, Has("arith.maximumf %arg1, %19"));
}

TEST(ReduceCommand, EachKindOfFaultComesDownToItsOp) {
  const Scratch scratch;
  const QString small = scratch.filePath("small.mlir");
  for (const auto& [op, evidence] : {std::pair("arith.divf", "abort"),
                                     {"arith.remf", "StuckRemainder"},
                                     {"arith.subf", "observed: "}}) {
    const Outcome outcome = runPasslens(
        QStringList{"reduce", "-", "--json", "--timeout", "1.5", "-o", small} + withDemo,
        chainWith(op));
    EXPECT_EQ(outcome.json("ops"), 1) << outcome.err.toStdString();
    EXPECT_THAT(contentOf(small), Has(op));
    EXPECT_THAT(outcome.json("report").toString(),
                AllOf(Has(evidence), Has("mlir-opt-22"), Has("MLIR 22.")));
  }
}

TEST(ReduceCommand, AValueThatTheFaultNeedsIsKeptAsAnInput) {
  const Scratch scratch;
  const QByteArray source =
      knownCase("reduce_max_neg_inf")
          .replace("%m = tosa.reduce_max %x",
                   "%n = tosa.sub %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>\n"
                   "%l = math.log %n : tensor<2x3xf32>\n%m = tosa.reduce_max %l");
  const QString small = scratch.filePath("small.mlir");
  const Outcome outcome =
      runPasslens({"reduce", "-", "--json", "--at", "lowering", "-o", small, "--input",
                   scratch.write("x.npy", npyOf(tensorFrom("2x3xf32: 1")))},
                  source);
  EXPECT_EQ(outcome.json("ops"), 1) << outcome.err.toStdString();
  EXPECT_EQ(runPasslens({"blame", small, "--input", outcome.json("inputs")[0].toString()}).exitCode,
            1);
}

TEST(ReduceCommand, WithoutAFaultNothingIsWritten) {
  const Scratch scratch;
  EXPECT_EQ(runPasslens({"reduce", "-", "-o", scratch.filePath("small.mlir")}, example("lowering"))
                .exitCode,
            1);
  EXPECT_FALSE(QFile::exists(scratch.filePath("small.mlir")));
}

TEST(ReduceCommand, AReducedNetworkVerifiesAndKeepsItsFault) {
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = std::max(1, parameters.maxSuccess / 12);
  const auto property = [] {
    QByteArrayList lines = drawNetwork().split('\n');
    const auto end =
        std::ranges::find_if(lines, [](const QByteArray& line) { return line.contains("return"); });
    lines.insert(drawBetween(1, static_cast<int>(end - lines.begin())),
                 R"(%e = tensor.empty() : tensor<1x4x4x1xf32>
      %u = tensor.cast %e : tensor<1x4x4x1xf32> to tensor<*xf32>
      %p = tosa.max_pool2d %u {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<*xf32>) -> tensor<1x4x4x1xf32>)");
    const Outcome reduced = runPasslens(
        {"reduce", "-", "-o", "-", "--pipeline", "tosa-infer-shapes"}, lines.join('\n'));
    RC_ASSERT(reduced.out.count(" = t") == 1);
    RC_ASSERT(runMlirOpt({}, reduced.out).exitCode == 0);
    RC_ASSERT(runMlirOpt({"--tosa-infer-shapes"}, reduced.out).exitCode == -1);
  };
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

} // namespace passlens::test
