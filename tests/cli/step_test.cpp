#include "tests/support/events.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QProcess>

namespace passlens::test {

TEST(StepCommand, JsonHasEveryPromisedField) {
  const Outcome outcome =
      runPasslens({"step", "-", "--json", "--at", "2"}, example("decomposition"));
  EXPECT_EQ(outcome.exitCode, 0);
  ASSERT_EQ(outcome.json("steps").toArray().size(), 3);
  const QJsonValue step = outcome.json("steps")[2];
  EXPECT_EQ(step["index"], 2);
  EXPECT_EQ(step["pass"], "tosa-optional-decompositions");
  EXPECT_EQ(step["stage"], "decomposition");
  EXPECT_EQ(step["status"], "ok");
  EXPECT_EQ(step["changed"], true);
  EXPECT_EQ(step["ops"], 29);
  EXPECT_EQ(step["traced"], 29);
  EXPECT_TRUE(step["ms"].isDouble());
  EXPECT_EQ(step["diagnostics"], QJsonArray());
}

TEST(StepCommand, TheExitCodeSaysWhoIsAtFault) {
  EXPECT_EQ(runPasslens({"step", "-"}, example("validation")).exitCode, 0);
  EXPECT_EQ(runPasslens({"step", "-"}, knownCase("rescale_i64")).exitCode, 1);
  EXPECT_EQ(runPasslens({"step", "-"}, knownCase("slice_resource")).exitCode, 3);
}

TEST(StepCommand, AWrongRequestNamesItsCause) {
  for (const auto& [option, value, cause] : std::to_array<std::array<const char*, 3>>(
           {{"--pipeline", "no-such", "no pass named 'no-such'"},
            {"--pipeline", "test-foo", "not in the MLIR library"},
            {"--pipeline", "canonicalize{foo=1}", "no such option foo"},
            {"--pipeline", "canonicalize{max-iterations=x}", "'x' value invalid"},
            {"--pipeline", "builtin.module(tosa-infer-shapes)", "func.func(tosa-infer-shapes)"},
            {"--at", "99", "0 to 17"},
            {"--level", "4k", "8k, none"},
            {"--timeout", "0", "above 0"}})) {
    const Outcome outcome =
        runPasslens({"step", "-", "--json", option, value}, example("lowering"));
    EXPECT_EQ(outcome.exitCode, 2) << value;
    EXPECT_THAT(outcome.err, Has(cause));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(StepCommand, APipelineIsRunWholeOrRefused) {
  for (const char* pipeline :
       {"--cse --inline", "mlir-opt a.mlir --cse | mlir-opt -inline | cat"}) {
    const Outcome outcome =
        runPasslens({"step", "-", "--json", "--pipeline", pipeline}, "module {}");
    EXPECT_EQ(outcome.json("steps")[1]["pass"], "cse");
    EXPECT_EQ(outcome.json("steps")[2]["pass"], "inline");
  }
  for (const QStringList& options :
       {QStringList{"--run-line", "1"}, {"--pipeline", "--mine --cse"}}) {
    const Outcome outcome = runPasslens(QStringList{"blame", "-"} + options,
                                        "// RUN: my-opt %s --mine --cse\n" + example("lowering"));
    EXPECT_EQ(outcome.exitCode, 2);
    EXPECT_THAT(outcome.err, Has("no pass named 'mine'"));
  }
}

TEST(StepCommand, APatternThatWasNeverTriedIsReported) {
  EXPECT_THAT(runPasslens({"step", "-", "--skip-pattern", "TanhAproximation", "--skip-pattern",
                           "ExpApproximation"},
                          knownCase("tanh_then_exp"))
                  .err,
              AllOf(Has("No pass tried TanhAproximation"), Not(Has("ExpApproximation"))));
}

TEST(StepCommand, AParseErrorHasItsLineAndACaret) {
  EXPECT_THAT(runPasslens({"step", "-"}, "func.func @f() {\n  retrn\n}\n").err,
              AllOf(Has("<stdin>:2:3: error: "), Has("    2 |   retrn\n      |   ^\n")));
}

TEST(StepCommand, MlirOptRepeatsAReproducersFault) {
  const Scratch scratch;
  const QString path = scratch.filePath("again.mlir");
  runPasslens({"step", "-", "--reproducer", path}, knownCase("slice_resource"));
  EXPECT_EQ(runMlirOpt({path}).exitCode, 0);
  EXPECT_EQ(runMlirOpt({path, "--run-reproducer"}).exitCode, -1);
  runPasslens({"step", "-", "--reproducer", path}, knownCase("rescale_i64"));
  EXPECT_THAT(runMlirOpt({path, "--run-reproducer"}).err, Has("type of yield operand"));
}

TEST(StepCommand, NoEngineOutlivesAKilledProgram) {
  const Scratch scratch;
  const QString model = scratch.write("hang.mlir", knownCase("hang_dead_loop"));
  for (const QStringList& arguments : {QStringList{"step", model}, {model}}) {
    QProcess program;
    program.start("env", QStringList{"QT_QPA_PLATFORM=offscreen",
                                     "XDG_CONFIG_HOME=" + scratch.path(), passlensPath()} +
                             arguments);
    ASSERT_TRUE(program.waitForStarted());
    qint64 engine = 0;
    ASSERT_TRUE(eventually([&] {
      engine = childOf(childOf(program.processId()));
      return engine > 0 && contentOf(QString("/proc/%1/maps").arg(engine)).contains("libMLIR");
    }));
    program.kill();
    program.waitForFinished();
    EXPECT_TRUE(eventually([&] { return !isAlive(engine); }));
  }
}

TEST(ProtocolLog, ShowsTheMessagesOnlyWhenItsCategoryIsOn) {
  const QStringList command{passlensPath(), "export", "-", "--pipeline", "cse"};
  EXPECT_EQ(runProgram("env", command, "module {}").err, "");
  EXPECT_THAT(runProgram("env",
                         QStringList{"QT_LOGGING_RULES=passlens.protocol.debug=true"} + command,
                         "module {}")
                  .err,
              AllOf(Has("Run of <stdin>: cse"), Has("Step 1: ok"), Has("AskExport of step 1")));
}

} // namespace passlens::test
