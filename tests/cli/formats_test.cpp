#include "tests/support/events.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonObject>

namespace passlens::test {
namespace {

const QByteArray twice = R"(func.func @main(%x: f32) -> f32 {
  %y = demo.twice %x : f32
  return %y : f32
}
)";
const QByteArray genericTwice =
    QByteArray(twice).replace("demo.twice %x : f32", "\"demo.twice\"(%x) : (f32) -> f32");

QStringList passesOf(const Outcome& outcome) {
  QStringList passes;
  for (const QJsonValue step : outcome.json("steps").toArray())
    passes +=
        step["pass"].toString() + (step["status"] == "ok" ? "" : ' ' + step["status"].toString());
  return passes;
}

} // namespace

TEST(Formats, UnregisteredOpsPassThroughWithANote) {
  const Outcome outcome = runPasslens({"export", "-"}, genericTwice);
  EXPECT_EQ(outcome.out, runMlirOpt({"--allow-unregistered-dialect"}, genericTwice).out);
  EXPECT_THAT(outcome.err, Has("does not know the dialect demo"));
}

TEST(Formats, AnUnknownDialectOpensForReadingOnly) {
  const Outcome graph = runPasslens({"export", "-", "--at", "0", "--format", "dot"}, twice);
  EXPECT_EQ(graph.exitCode, 0);
  EXPECT_THAT(graph.out, Has("demo.twice"));
  EXPECT_THAT(graph.err,
              AllOf(Has("<stdin>:2:8: error: Dialect `demo'"), Has("--load-dialect-plugin")));
  for (const char* subcommand : {"step", "check", "export", "run", "blame"})
    EXPECT_EQ(runPasslens({subcommand, "-"}, twice).exitCode, 1) << subcommand;
  EXPECT_EQ(runPasslens({"export", "-", "--at", "0"}, QByteArray(twice).replace("demo", "arith"))
                .exitCode,
            1);
}

TEST(Formats, PluginsLoadWithMlirOptsFlags) {
  const QStringList flags{"--load-dialect-plugin=" DEMO_PLUGIN, "--load-pass-plugin=" DEMO_PLUGIN};
  const QByteArray expected =
      runMlirOpt(flags + QStringList{"-p", "builtin.module(lower-demo)"}, twice).out;
  ASSERT_THAT(expected, Has("arith.addf"));
  const QStringList request = QStringList{"export", "-", "--pipeline", "lower-demo"} + flags;
  EXPECT_EQ(runPasslens(request, twice).out, expected);
  EXPECT_EQ(runPasslens(request + QStringList{"--opt-tool", "mlir-opt-22"}, twice).out, expected);
  const Outcome missing = runPasslens({"step", "-", "--load-pass-plugin", "absent.so"}, twice);
  EXPECT_EQ(missing.exitCode, 2);
  EXPECT_THAT(missing.err, Has("absent.so"));
}

TEST(Formats, AnIrdlFileVerifiesItsDialect) {
  const Scratch scratch;
  const QString irdl = scratch.write("demo.irdl.mlir", R"(irdl.dialect @demo {
  irdl.operation @twice {
    %0 = irdl.is f32
    irdl.operands(x: %0)
    irdl.results(y: %0)
  }
})");
  EXPECT_EQ(runPasslens({"step", "-", "--irdl-file", irdl}, genericTwice).exitCode, 0);
  EXPECT_THAT(runPasslens({"step", "-", "--irdl-file", irdl},
                          QByteArray(genericTwice).replace("f32", "f64"))
                  .err,
              Has("<stdin>:2:8: error: expected 'f32'"));
  EXPECT_THAT(
      runPasslens({"step", "-", "--irdl-file", scratch.write("bad", "\n?")}, genericTwice).err,
      Has("line 2"));
}

TEST(Formats, LogsOfEveryKindEndInThePipelinesResult) {
  const Scratch scratch;
  const QStringList pipeline{
      "--mlir-disable-threading", "-p",
      "builtin.module(symbol-dce,func.func(tosa-to-linalg,cse),canonicalize,symbol-dce)"};
  const QByteArray source = knownCase("two_functions");
  const QByteArray expected = runMlirOpt(pipeline, source).out.trimmed();
  const auto lastOf = [](const QString& file, const QByteArray& log = {}) {
    return runPasslens({"export", file}, log).out.trimmed();
  };
  for (const QStringList& flags :
       {QStringList{"--mlir-print-ir-after-all"},
        {"--mlir-print-ir-before-all"},
        {"--mlir-print-ir-after-all", "--mlir-print-ir-before-all", "--mlir-print-ir-module-scope"},
        {"--mlir-print-ir-after-all", "--mlir-print-ir-after-change",
         "--mlir-print-ir-module-scope"}})
    EXPECT_EQ(lastOf("-", runMlirOpt(pipeline + flags, source).err), expected)
        << flags.join(' ').toStdString();
  runMlirOpt(pipeline + QStringList{"--mlir-print-ir-after-all",
                                    "--mlir-print-ir-tree-dir=" + scratch.path()},
             source);
  EXPECT_EQ(lastOf(scratch.path()), expected);
  EXPECT_THAT(passesOf(runPasslens({"step", scratch.path(), "--json"})),
              ElementsAre("input", "symbol-dce", "tosa-to-linalg", "tosa-to-linalg", "cse", "cse",
                          "canonicalize", "symbol-dce"));
}

TEST(Formats, ALogCanBeTracedAndBlamed) {
  const QByteArray log = runMlirOpt({"--mlir-print-ir-after-all", "-p",
                                     "builtin.module(cse,func.func(tosa-to-linalg))"},
                                    knownCase("reduce_max_neg_inf"))
                             .err;
  const Outcome blamed = runPasslens({"blame", "-", "--preset", "edges", "--json"}, log);
  EXPECT_EQ(blamed.json("pass"), "tosa-to-linalg");
  EXPECT_EQ(blamed.json("line"), 4);
  EXPECT_THAT(runPasslens({"trace", "-", "--line", "4"}, log).out, Has("linalg.reduce"));
  EXPECT_THAT(runPasslens({"step", "-"}, log.left(log.size() - 60)).err, Has("cut short"));
}

TEST(Formats, AModuleThatWasCopiedWithItsHeaderIsNoLog) {
  const Outcome outcome =
      runPasslens({"step", "-", "--json"},
                  "// -----// IR Dump After CSE (cse) //----- //\n" + example("lowering"));
  EXPECT_EQ(outcome.json("steps").toArray().size(), 18);
}

TEST(Formats, AnotherToolRunsThePasses) {
  const QByteArray source = knownCase("tanh_then_exp");
  const QStringList old{"-", "--opt-tool", OLD_MLIR_OPT, "--pipeline", "tosa-to-linalg,cse"};
  EXPECT_EQ(
      runPasslens(QStringList{"export"} + old, source).out,
      runProgram(OLD_MLIR_OPT, {"-p", "builtin.module(any(tosa-to-linalg),cse)"}, source).out);
  EXPECT_THAT(passesOf(runPasslens(QStringList{"step", "--json", "--at", "1"} + old, source)),
              ElementsAre("input", "tosa-to-linalg"));
  EXPECT_THAT(runPasslens(QStringList{"trace", "--line", "2"} + old, source).out,
              AllOf(Has("math.tanh"), Not(Has("math.exp"))));
  EXPECT_THAT(runPasslens({"export", "-", "--opt-tool", "mlir-opt-22", "--pipeline",
                           "test-expand-math,test-clone"},
                          source)
                  .err,
              Has("test-expand-math"));
  EXPECT_THAT(runPasslens({"step", "-", "--json", "--opt-tool", "mlir-opt-22", "--pipeline",
                           "test-print-nesting"},
                          source)
                  .json("steps")[1]["pass"],
              "test-print-nesting");
}

TEST(Formats, AToolsFaultsAreSteps) {
  const auto stepsWith = [](const char* name) {
    return runPasslens({"step", "-", "--json", "--timeout", "3", "--opt-tool", "mlir-opt-22"},
                       knownCase(name));
  };
  EXPECT_EQ(passesOf(stepsWith("slice_resource")).last(), "tosa-optional-decompositions crashed");
  EXPECT_EQ(passesOf(stepsWith("hang_dead_loop")).last(), "canonicalize timed-out");
  const Outcome failed = stepsWith("resize_dynamic");
  EXPECT_EQ(passesOf(failed).last(), "tosa-to-linalg failed");
  EXPECT_THAT(failed.json("steps")
                  .toArray()
                  .last()
                  .toObject()["diagnostics"][0]
                  .toObject()
                  .value("line")
                  .toInt(),
              testing::Gt(1));
  for (const char* tool : {"no-such-tool", "true", "mlir-opt-22; true"})
    EXPECT_EQ(runPasslens({"step", "-", "--opt-tool", tool}, twice).exitCode, 2) << tool;
}

TEST(Formats, ATestFileOffersItsPartsAndPassesButNeverItsTool) {
  const Scratch scratch;
  const QByteArray source = "// RUN: touch " + scratch.filePath("ran").toUtf8() +
                            " && absent-opt %s --cse --load-pass-plugin=absent.so\n" +
                            knownCase("tanh_then_exp") + "// -----\n" + knownCase("ranks_differ");
  EXPECT_THAT(runPasslens({"step", "-"}, source).err, AllOf(Has("--part N"), Has("--run-line 1")));
  EXPECT_THAT(
      passesOf(runPasslens({"step", "-", "--json", "--part", "1", "--run-line", "1"}, source)),
      ElementsAre("input", "cse"));
  EXPECT_THAT(runPasslens({"step", "-", "--part", "2"}, source).err, Has("<stdin>:9:8: error"));
  EXPECT_FALSE(QFile::exists(scratch.filePath("ran")));
}

TEST(Formats, AReproducerOpensWithItsPipeline) {
  const Scratch scratch;
  const QString path = scratch.filePath("crash.mlir");
  runMlirOpt({"-p", "builtin.module(cse,func.func(tosa-to-linalg))",
              "--mlir-pass-pipeline-crash-reproducer=" + path},
             knownCase("resize_dynamic"));
  EXPECT_THAT(passesOf(runPasslens({"step", path, "--json"})),
              ElementsAre("input", "cse", "tosa-to-linalg failed"));
  EXPECT_EQ(runPasslens({"step", path, "--pipeline", "cse"}).exitCode, 0);
}

TEST(Formats, AModelOfAnotherKindIsNamedWithItsConverter) {
  const Scratch scratch;
  for (const auto& [name, bytes, converter] :
       {std::tuple("m.bin", QByteArray("\x1c\0\0\0TFL3", 8), "for-tflite"),
        {"m.ONNX", QByteArray("\x08\x07\x12\0", 4), "import-onnx"},
        {"m.pt", QByteArray("PK\3\4\0", 5), "torch_mlir"}}) {
    const Outcome outcome = runPasslens({"step", scratch.write(name, bytes)});
    EXPECT_EQ(outcome.exitCode, 1);
    EXPECT_THAT(outcome.err, Has(converter));
  }
}

} // namespace passlens::test
