#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

class Record : public testing::Test {
protected:
  Outcome record(const QStringList& command) const {
    return runPasslens(QStringList{"record", "-o", recording, "--"} + command);
  }
  Outcome ask(const QString& subcommand, const QStringList& options = {}) const {
    return runPasslens(QStringList{subcommand, recording} + options);
  }
  QJsonArray steps(const QStringList& options = {}) const {
    return ask("step", options + QStringList{"--json"}).json("steps").toArray();
  }
  QStringList passes() const {
    QStringList names;
    for (const QJsonValue step : steps())
      names += step["pass"].toString() +
               (step["parent"].isNull() ? "" : QString(" in %1").arg(step["parent"].toInt()));
    return names;
  }
  int lineOf(const char* text) const {
    const QByteArray input = ask("export", {"--at", "0"}).out;
    return static_cast<int>(input.first(input.indexOf(text)).count('\n')) + 1;
  }

  Scratch scratch;
  QString recording = scratch.filePath("run.plrec");
};

TEST_F(Record, FlangMakesTheSameObjectAndItsOpsCanBeFollowed) {
  const QStringList flang{
      FLANG, "-O2", "-g", "-c", pathOfCase("norm.f90"), "-o", scratch.filePath("norm.o")};
  runProgram(flang[0], flang.sliced(1));
  const QByteArray plain = contentOf(flang.last());
  QFile::remove(flang.last());
  ASSERT_EQ(record(flang).exitCode, 0);
  EXPECT_EQ(contentOf(flang.last()), plain);
  for (const QJsonValue step : steps())
    EXPECT_GE(step["traced"].toDouble(), 0.95 * step["ops"].toDouble())
        << step["pass"].toString().toStdString();
  const QString sum = QString::number(lineOf("hlfir.sum"));
  EXPECT_THAT(ask("trace", {"--line", sum}).out, AllOf(Has("llvm.fadd"), Not(Has("llvm.fmul"))));
  EXPECT_THAT(ask("export", {"--at", "0", "--format", "dot"}).out, Has("!hlfir.expr<?xf32>"));
}

TEST_F(Record, EveryStepIsWhatThePassesUpToItGive) {
  const QString model = scratch.write("two.mlir", knownCase("two_functions"));
  QStringList nested{"tosa-to-linalg", "linalg-fuse-elementwise-ops", "canonicalize"};
  const auto pipeline = [&] {
    return "--pass-pipeline=builtin.module(func.func(" + nested.join(',') + "))";
  };
  const Outcome recorded = record({MLIR_OPT, model, pipeline()});
  EXPECT_EQ(recorded.out, runMlirOpt({model, pipeline()}).out);
  ASSERT_EQ(passes(), QStringList{"input"} + nested);
  // A step in the midst of nested passes is put together from functions without aliases.
  for (; !nested.isEmpty(); nested.removeLast())
    EXPECT_EQ(runMlirOpt({}, ask("export", {"--at", QString::number(nested.size())}).out).out,
              runMlirOpt({model, pipeline()}).out);
}

TEST_F(Record, TheIrAfterARewriteIsThatOfAnOwnRunAndNeedsConsent) {
  const QString model = scratch.write("two.mlir", knownCase("two_functions"));
  const QString compiler =
      scratch.script("compiler", "echo >>\"$0.runs\"; exec " MLIR_OPT " \"$@\"");
  const QString pipeline = "builtin.module(func.func(tosa-to-linalg))";
  record({compiler, model, "-p", pipeline});
  const QJsonValue rewrites = ask("rewrites", {"--json", "--failed"}).json("rewrites");
  EXPECT_EQ(rewrites.toArray().size(),
            runPasslens({"rewrites", model, "--json", "--failed", "--pipeline", pipeline})
                .json("rewrites")
                .toArray()
                .size());
  EXPECT_THAT(ask("export", {"--rewrite", "1"}).err, AllOf(Has("--trust"), Has("compiler")));
  EXPECT_EQ(contentOf(compiler + ".runs"), "\n");
  for (const char* rewrite : {"1", "2"})
    EXPECT_EQ(
        runMlirOpt({}, ask("export", {"--rewrite", rewrite, "--trust"}).out).out,
        runMlirOpt({},
                   runPasslens({"export", model, "--pipeline", pipeline, "--rewrite", rewrite}).out)
            .out);
  scratch.write("two.mlir", knownCase("tanh_then_exp"));
  EXPECT_THAT(ask("export", {"--rewrite", "1", "--trust"}).err, Has("did something else"));
}

TEST_F(Record, AFailingPassKeepsItsExitCodeAndItsError) {
  EXPECT_EQ(record({MLIR_OPT, pathOfCase("resize_dynamic.mlir"), "-p",
                    "builtin.module(func.func(tosa-to-linalg),cse)"})
                .exitCode,
            1);
  EXPECT_THAT(passes(), ElementsAre("input", "tosa-to-linalg"));
  EXPECT_THAT(ask("step").err, Has("failed to legalize operation 'tosa.resize'"));
}

TEST_F(Record, WhatCannotBeWatchedIsExplainedAndReplacesNothing) {
  scratch.write("run.plrec", "kept");
  for (const auto& [program, why] : {std::pair(OLD_MLIR_OPT, "statically"),
                                     {"true", "passlens::record"},
                                     {"no-such-compiler", "cannot start"}}) {
    const Outcome outcome = record({program, "--version"});
    EXPECT_EQ(outcome.exitCode, 2);
    EXPECT_THAT(outcome.err, Has(why));
  }
  EXPECT_THAT(record({MLIR_OPT, recording}).err, Has("which the command names"));
  EXPECT_EQ(contentOf(recording), "kept");
}

TEST_F(Record, AnOptToolOfThisMlirHasTheFeaturesOfAnOwnRun) {
  const QString fir = scratch.filePath("norm.mlir");
  runProgram(FLANG, {"-fc1", "-emit-hlfir", pathOfCase("norm.f90"), "-o", fir});
  const QStringList request{fir, "--opt-tool", FIR_OPT, "--pipeline", "lower-hlfir-intrinsics"};
  EXPECT_THAT(runPasslens(QStringList{"rewrites"} + request).out, Has("hlfir.sum"));
  EXPECT_EQ(runPasslens(QStringList{"export"} + request).out,
            runProgram(FIR_OPT, {fir, "--lower-hlfir-intrinsics"}).out);
  const QString pattern = "HlfirReductionIntrinsicConversion<hlfir::SumOp>";
  EXPECT_THAT(runPasslens(QStringList{"export", "--skip-pattern", pattern} + request).out,
              Has("hlfir.sum"));
}

class ToyCompiler : public Record, public testing::WithParamInterface<const char*> {
protected:
  bool hasHooks() const { return QByteArray(GetParam()) == TOY22; }
};

TEST_P(ToyCompiler, HasItsTreeOfPassesAndItsOwnSyntax) {
  const QStringList command{GetParam(), pathOfCase("toy.mlir"), pathOfCase("toy.mlir")};
  const Outcome plain = runProgram(command[0], command.sliced(1));
  EXPECT_EQ(record(command).out, plain.out);
  EXPECT_THAT(passes(), ElementsAre("input", "cse", "lower-toy", "cse", "finish in 6",
                                    "symbol-dce in 6", "finish"));
  EXPECT_EQ(ask("step", {"--json"}).json("input")["parts"].toArray().size(), 2);
  EXPECT_THAT(ask("export", {"--at", "1", "--part", "2"}).out, Has("toy.twice %0 : i32"));
  EXPECT_EQ(steps()[2].toObject()["diagnostics"][0].toObject().value("line").toInt(),
            lineOf("toy.square %arg0 : f32"));
  EXPECT_THAT(ask("trace", {"--line", QString::number(lineOf("toy.twice"))}).out,
              AllOf(Has("arith.shli"), Not(Has("arith.muli"))));
  const Outcome tries = ask("rewrites", {"--at", "lower-toy", "--failed"});
  EXPECT_THAT(tries.out,
              Has(hasHooks() ? "only integers are squared" : "its outcome is not recorded"));
  EXPECT_EQ(tries.err.contains("without the rewrite hooks"), !hasHooks());
}

TEST_P(ToyCompiler, ItsWrongPatternIsFound) {
  record({GetParam(), pathOfCase("toy.mlir")});
  const QStringList request{"--json", "--test",
                            scratch.script("test", "! grep -q arith.shli \"$1\"")};
  EXPECT_EQ(ask("blame", request).json("pass"), "lower-toy");
  EXPECT_TRUE(ask("blame", request).json("pattern").isNull());
  const Outcome blamed = ask("blame", request + QStringList{"--trust"});
  EXPECT_EQ(blamed.exitCode, 1);
  EXPECT_EQ(blamed.json("pattern").toString(), "toy::TwiceToShift");
  EXPECT_EQ(blamed.json("line").toInt(), lineOf("toy.twice"));
}

TEST_P(ToyCompiler, ItsDeathLeavesThePatternAndTheOp) {
  for (const auto& [signal, how] : {std::pair(11, "lower-toy crashed with SIGSEGV"),
                                    {9, "was killed by SIGKILL during lower-toy"}}) {
    const QString model =
        scratch.write("m.mlir", QString("func.func @f(%x: i%1) -> i%1 {\n%dead = arith.addi %x, %x "
                                        ": i%1\n%y = toy.raise %x : i%1\nreturn %y : i%1 }")
                                    .arg(signal)
                                    .toUtf8());
    EXPECT_EQ(record({GetParam(), model}).exitCode, 128 + signal);
    const Outcome shown = ask("step");
    EXPECT_EQ(shown.exitCode, 3);
    EXPECT_THAT(shown.out + shown.err,
                AllOf(Has(how), Has("on @f, in toy::Raise, on the toy.raise of line 4")));
    EXPECT_THAT(ask("export", {"--at", "cse"}).out,
                AllOf(Has("toy.raise"), Not(Has("arith.addi"))));
  }
}

INSTANTIATE_TEST_SUITE_P(Mlir, ToyCompiler, testing::Values(TOY22, TOY19),
                         [](const auto& toy) { return toy.index == 0 ? "Static22" : "Static19"; });

} // namespace
} // namespace passlens::test
