#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QDir>

namespace passlens::test {
namespace {

const QString lowering = "symbol-dce,func.func(tosa-to-linalg,cse),canonicalize";

Outcome logged(const QString& passes, const QByteArray& source,
               const QStringList& flags = {"--mlir-print-ir-after-all"}) {
  return runMlirOpt(
      QStringList{"--mlir-disable-threading", "-p", "builtin.module(" + passes + ')'} + flags,
      source);
}

/// "pass scope growth" for each step. The scope is left out for the module, and so is no growth.
QStringList rowsOf(const QStringList& arguments, const QByteArray& log = {}) {
  QStringList rows;
  for (const QJsonValue step :
       runPasslens(QStringList{"step", "--json"} + arguments, log).json("steps").toArray())
    rows += (step["pass"].toString() + ' ' + step["scope"].toString() + ' ' +
             (step["growth"].isNull()    ? "?"
              : step["changed"].toBool() ? QString::number(step["growth"].toInt())
                                         : ""))
                .simplified();
  return rows;
}

QByteArray unary(const char* name, const char* op) {
  return QByteArray("func.func @") + name + "(%x: tensor<4xf32>) -> tensor<4xf32> {\n%0 = tosa." +
         op + " %x : (tensor<4xf32>) -> tensor<4xf32>\nreturn %0 : tensor<4xf32>\n}\n";
}

QByteArray dumpOf(const char* header, const QByteArray& ir) {
  return QByteArray("// -----// IR Dump ") + header + " //----- //\n" + ir + "\n\n";
}

} // namespace

TEST(Logs, ANestedModuleIsToldFromTheTopOneByWhatItHolds) {
  const QByteArray kernel = "module {\n  func.func @kernel() {\n    return\n  }\n}";
  const QByteArray whole =
      "module {\n  my.executable @e {\n    builtin.module {\n      func.func @kernel() {\n"
      "        my.work\n        return\n      }\n    }\n  }\n  func.func @host() {\n    return\n  "
      "}\n}";
  const QByteArray log = dumpOf("After A (a)", whole) + dumpOf("After B (b)", kernel);
  EXPECT_THAT(rowsOf({"-"}, log), ElementsAre("input", "a ?", "b @e::builtin.module -1"));
  EXPECT_EQ(runPasslens({"export", "-"}, log).out,
            QByteArray(whole).replace("        my.work\n", "") + '\n');
}

TEST(Logs, FunctionsOfOneNameStayInTheirModulesInAnyOrder) {
  const QByteArray source =
      "module @a {\n" + unary("f", "abs") + "}\nmodule @b {\n" + unary("f", "exp") + '}';
  const QByteArray log = logged("cse,builtin.module(func.func(tosa-to-linalg))", source).err;
  const qsizetype last = log.lastIndexOf("// -----//");
  const qsizetype middle = log.lastIndexOf("// -----//", last - 1);
  const QByteArray swapped = log.left(middle) + log.mid(last) + log.mid(middle, last - middle);
  EXPECT_THAT(rowsOf({"-"}, swapped),
              ElementsAre("input", "cse ?", "tosa-to-linalg @b::@f 3", "tosa-to-linalg @a::@f 3"));
  EXPECT_EQ(runPasslens({"export", "-"}, swapped).out, runPasslens({"export", "-"}, log).out);
}

TEST(Logs, ADumpWhosePlaceIsInDoubtIsShownAlone) {
  const QByteArray source =
      "module @a {\n" + unary("f", "abs") + "}\nmodule @b {\n" + unary("f", "exp") + '}';
  const QByteArray log =
      logged("cse", source).err + dumpOf("After P (p)", unary("f", "log").trimmed());
  const Outcome shown = runPasslens({"export", "-"}, log);
  EXPECT_EQ(shown.out, unary("f", "log"));
  EXPECT_THAT(shown.err, Has("more than one @f"));
  const QJsonValue step = runPasslens({"step", "-", "--json"}, log).json("steps")[2];
  EXPECT_TRUE(step["partial"].toBool());
}

TEST(Logs, TheInputIsCompletedFromLaterDumpsOrMarkedAsPartial) {
  const QByteArray source =
      "memref.global @g : memref<i32>\n" + unary("a", "abs") + unary("b", "exp");
  const QString passes = "func.func(tosa-to-linalg,cse),symbol-dce";
  for (const QStringList& flags : {QStringList{"--mlir-print-ir-before-all"},
                                   {"--mlir-print-ir-before-all", "--mlir-print-ir-after-all"}}) {
    const Outcome input =
        runPasslens({"export", "-", "--at", "0"}, logged(passes, source, flags).err);
    EXPECT_EQ(runMlirOpt({}, input.out).out, runMlirOpt({}, source).out);
    EXPECT_EQ(input.err, "");
  }
  const Outcome partial = runPasslens({"export", "-", "--at", "0"}, logged(passes, source).err);
  EXPECT_THAT(partial.out, AllOf(Has("@a"), Has("@b"), Not(Has("@g"))));
  EXPECT_THAT(partial.err, Has("only the ops that were dumped"));
}

TEST(Logs, HowTheIrIsPrintedIsNoChange) {
  const QByteArray source = knownCase("two_functions");
  const QString passes = lowering + ",func.func(cse),symbol-dce";
  const QStringList expected = rowsOf({"-"}, logged(passes, source).err);
  ASSERT_EQ(expected.last(), "symbol-dce");
  for (const char* flag : {"--mlir-print-debuginfo", "--mlir-print-op-generic",
                           "--mlir-print-local-scope", "--mlir-print-ir-module-scope"})
    EXPECT_EQ(rowsOf({"-"}, logged(passes, source, {"--mlir-print-ir-after-all", flag}).err),
              expected)
        << flag;
}

TEST(Logs, APassThatRunsOthersGetsItsOwnChanges) {
  const QByteArray source = knownCase("two_functions");
  for (const QStringList& flags :
       {QStringList{"--mlir-print-ir-before-all", "--mlir-print-ir-after-all"},
        {"--mlir-print-ir-after-all", "--dump-pass-pipeline"},
        {"--mlir-print-ir-before-all", "--mlir-print-ir-module-scope", "--dump-pass-pipeline"}}) {
    const QJsonArray steps =
        runPasslens({"step", "-", "--json"}, logged("cse,inline,symbol-dce", source, flags).err)
            .json("steps")
            .toArray();
    int innerSteps = 0;
    for (const QJsonValue step : steps) {
      if (step["pass"] != "canonicalize")
        continue;
      ++innerSteps;
      EXPECT_FALSE(step["changed"].toBool()) << flags.join(' ').toStdString();
      EXPECT_EQ(steps[step["parent"].toInt()]["pass"], "inline");
    }
    EXPECT_GT(innerSteps, 0);
  }
}

TEST(Logs, AsTheyAreSavedTheyGiveTheCleanLogsSteps) {
  const Outcome run = logged("cse,func.func(tosa-to-linalg)", knownCase("tanh_then_exp"));
  const auto prefixed = [&](const std::function<QByteArray(int)>& prefixOf) {
    QByteArray saved;
    for (int number = 0; const QByteArray& line : run.err.split('\n'))
      saved += (prefixOf(number++) + line).trimmed() + "\r\n";
    return saved;
  };
  const QByteArray expected = runPasslens({"export", "-"}, run.err).out;
  for (const QByteArray& saved :
       {prefixed([](int line) { return "2026-03-01T10:11:" + QByteArray::number(line) + ".5Z "; }),
        prefixed([](int) { return "12: "; }), prefixed([](int) { return "# | "; }),
        prefixed([](int line) { return "#8 " + QByteArray::number(line * 0.7, 'f', 2) + ' '; }),
        prefixed([](int) { return "\x1b[36mbuild-1  | \x1b[0m"; }),
        QByteArray(run.err)
            .replace("// -----// IR", "\x1b[1m// -----// IR")
            .replace("//----- //", "//----- //\x1b[0m"),
        QByteArray(run.err).insert(60, '\0'), run.err + run.out}) {
    EXPECT_EQ(rowsOf({"-"}, saved), rowsOf({"-"}, run.err)) << saved.left(200).toStdString();
    EXPECT_EQ(runPasslens({"export", "-"}, saved).out, expected) << saved.left(200).toStdString();
  }
  EXPECT_THAT(runPasslens({"step", "-"}, runProgram("gzip", {}, run.err).out).err,
              Has("compressed with gzip"));
}

TEST(Logs, SeveralCompilationsAreParts) {
  const QByteArray first = logged(lowering, unary("main", "abs")).err;
  for (const char* name : {"main", "other"}) {
    const QByteArray log = first + logged(lowering, unary(name, "exp")).err;
    const Outcome outcome = runPasslens({"step", "-", "--json"}, log);
    EXPECT_EQ(outcome.json("input")["parts"].toArray().size(), 2);
    EXPECT_THAT(outcome.err, Has("2 compilations"));
    EXPECT_EQ(rowsOf({"-"}, log), rowsOf({"-"}, first));
    EXPECT_THAT(runPasslens({"export", "-", "--part", "2"}, log).out, Has("math.exp"));
    EXPECT_EQ(runPasslens({"step", "-", "--part", "3"}, log).exitCode, 2);
  }
  const QByteArray repeated = logged(lowering + ',' + lowering, unary("main", "abs")).err;
  EXPECT_EQ(runPasslens({"step", "-", "--json"}, repeated).json("input")["parts"].toArray().size(),
            0);
}

TEST(Logs, FoldersOfLogsAndOfNumberedFilesOpen) {
  const QByteArray lowered = logged(lowering, unary("f", "abs")).out;
  for (const QStringList& names : {QStringList{"m2.9.input.mlir", "m2.10.flow.mlir"},
                                   {"9_input.mlir", "10_flow.mlir"},
                                   {"step9-input.mlir", "step10-flow.mlir"}}) {
    const Scratch scratch;
    scratch.write(names[0], "// A comment.\n" + unary("f", "abs") + unary("g", "abs"));
    scratch.write(names[1], lowered);
    scratch.write("notes.txt", "");
    EXPECT_THAT(rowsOf({scratch.path()}), ElementsAre("input", "flow 0")) << names[0].toStdString();
    EXPECT_EQ(runPasslens({"export", scratch.path()}).out.trimmed(), lowered.trimmed());
  }
  const Scratch scratch;
  scratch.write("one.mlir-passes.log", logged(lowering, unary("f", "abs")).err);
  scratch.write("two.mlir-passes.log", logged("cse,cse", unary("f", "exp")).err);
  scratch.write("module_0001.mlir", "");
  EXPECT_EQ(runPasslens({"step", scratch.path(), "--json"}).json("input")["parts"].toArray(),
            (QJsonArray{"one", "two"}));
}

TEST(Logs, StepsAreListedForOneFunctionAndRanked) {
  const QByteArray source = unary("a", "abs") + unary("b", "sigmoid");
  const QString passes =
      "cse,func.func(tosa-to-linalg),one-shot-bufferize,func.func(convert-linalg-to-loops)";
  for (const QStringList& own : {QStringList(), {"--pipeline", "builtin.module(" + passes + ')'}}) {
    const QJsonArray steps =
        runPasslens(QStringList{"step", "-", "--json", "--function", "a", "--sort", "growth"} + own,
                    own.isEmpty() ? logged(passes, source).err : source)
            .json("steps")
            .toArray();
    QStringList rows;
    for (const QJsonValue step : steps)
      if (!step["growth"].isNull())
        rows += step["pass"].toString() + ' ' + QString::number(step["growth"].toInt());
    // A log does not print the loop's terminator.
    EXPECT_THAT(
        rows, ElementsAre(own.isEmpty() ? "convert-linalg-to-loops 4" : "convert-linalg-to-loops 5",
                          "tosa-to-linalg 3", "one-shot-bufferize 2"));
  }
  EXPECT_EQ(runPasslens({"step", "-", "--function", "c"}, source).exitCode, 2);
}

TEST(Logs, LineageFollowsLocationsOrIsLost) {
  const Scratch scratch;
  const QString fortran =
      scratch.write("total.f90", "real function total(a)\n  real :: a(:)\n  total = sum(a)\nend\n");
  const auto traceOfSum = [&](const QStringList& flags) {
    QStringList arguments{"-O2", "-c", fortran, "-o", scratch.filePath("total.o")};
    for (const QString& flag :
         flags + QStringList{"--mlir-print-ir-after-all", "--mlir-disable-threading"})
      arguments << "-mmlir" << flag;
    const QByteArray log = runProgram(FLANG, arguments).err;
    const qsizetype line = log.left(log.indexOf("hlfir.sum")).count('\n') + 1;
    return runPasslens({"trace", "-", "--line", QString::number(line)}, log).out;
  };
  EXPECT_THAT(traceOfSum({"--mlir-print-debuginfo"}), Has("llvm.fadd"));
  EXPECT_THAT(traceOfSum({}), AllOf(Has("lost at step"), Not(Has("became 0 ops"))));
}

TEST(Logs, AVerdictSaysOnlyWhatTheLogHolds) {
  const QByteArray source = knownCase("negate_twice_i8");
  const auto blame = [](const QByteArray& log) {
    return runPasslens({"blame", "-", "--json", "--preset", "edges"}, log);
  };
  const Outcome whole =
      blame(logged("func.func(cse,canonicalize,cse)", unary("helper", "abs") + source,
                   {"--mlir-print-ir-before-all"})
                .err);
  EXPECT_EQ(whole.json("pass"), "canonicalize");
  EXPECT_EQ(whole.json("entry"), "main");

  const Outcome late = blame(logged("canonicalize,cse", source).err);
  EXPECT_EQ(late.exitCode, 3);
  EXPECT_THAT(late.json("reason").toString(), Has("lacks the input"));

  const Outcome filtered =
      blame(logged("cse,canonicalize,cse", source, {"--mlir-print-ir-after=cse"}).err);
  EXPECT_EQ(filtered.json("verdict"), "diverged");
  EXPECT_TRUE(filtered.json("pass").isNull());
  const Outcome lowered =
      blame(logged("symbol-dce,func.func(tosa-to-linalg),cse", knownCase("reduce_max_neg_inf"),
                   {"--mlir-print-ir-after=symbol-dce,cse"})
                .err);
  EXPECT_EQ(lowered.json("verdict"), "diverged");
  EXPECT_TRUE(lowered.json("pass").isNull());

  const QByteArray folding = R"(func.func @main() -> tensor<2x2xf32> {
    %w = "tosa.const"() <{values = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
    %t = tosa.transpose %w {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
    return %t : tensor<2x2xf32> })";
  const Outcome elided =
      blame(logged("cse,func.func(tosa-layerwise-constant-fold)", folding,
                   {"--mlir-print-ir-after-all", "--mlir-elide-elementsattrs-if-larger=2"})
                .err);
  EXPECT_EQ(elided.json("verdict"), "unknown");
  EXPECT_THAT(elided.json("reason").toString(), Has("made-up weights"));
}

TEST(Logs, TwoAreComparedPassByPassInAnyOrderOfFunctions) {
  const Scratch scratch;
  const QByteArray source = unary("helper", "abs") + unary("main", "exp");
  const QByteArray log = logged(lowering, source).err;
  QByteArrayList dumps = QByteArray(log).replace("// -----//", "\1// -----//").split('\1');
  std::rotate(dumps.begin() + 2, dumps.begin() + 4, dumps.begin() + 6);
  const QString good = scratch.write("good.log", log);
  const QString threaded = scratch.write("threaded.log", dumps.join());
  const QString bad = scratch.write("bad.log", dumps.join().replace("math.exp", "math.exp2"));
  EXPECT_TRUE(runPasslens({"compare", good, threaded, "--json"}).json("first_difference").isNull());
  EXPECT_TRUE(
      runPasslens({"compare", good, scratch.write("own.mlir", source), "--json", "--no-run"})
          .json("first_difference")
          .isDouble());

  const Outcome outcome = runPasslens({"compare", good, bad, "--json"});
  EXPECT_EQ(outcome.exitCode, 1);
  const QJsonValue step = outcome.json(
      "b")["steps"][outcome.json("pairs")[outcome.json("first_difference").toInt()]["b"].toInt()];
  EXPECT_EQ(step["pass"].toString() + ' ' + step["scope"].toString(), "tosa-to-linalg @main");
  EXPECT_EQ(
      outcome.json("diff").toVariant().toStringList().filter(QRegularExpression("^[+-]")).size(),
      2);
  EXPECT_EQ(outcome.json("results")["verdict"], "diverged");
}

TEST(Logs, TwoToolsAreCompared) {
  const Outcome outcome =
      runPasslens({"compare", "-", "--json", "--pipeline", "func.func(tosa-to-linalg),cse",
                   "--against-tool", OLD_MLIR_OPT},
                  knownCase("tanh_then_exp"));
  EXPECT_EQ(outcome.json("pairs").toArray().size(), 3);
  EXPECT_TRUE(outcome.json("first_difference").isNull());
  EXPECT_EQ(outcome.json("results")["verdict"], "agree");
}

TEST(Formats, WhatDoesNotParseIsDrawnWithItsError) {
  const QByteArray source = "func.func @f(%m: memref<4x!my.thing>) {\n  %t:2 = \"my.split\"(%m) : "
                            "(memref<4x!my.thing>) -> (i2, i6)\n"
                            "  \"my.use\"(%t#1) : (i6) -> ()\n  return\n}\n";
  const Outcome graph = runPasslens({"export", "-", "--at", "0", "--format", "dot"}, source);
  EXPECT_EQ(graph.exitCode, 1);
  EXPECT_THAT(graph.out, AllOf(Has("my.split"), Has("label=\"i6\""), Not(Has("label=\"i2, i6\""))));
  EXPECT_THAT(graph.err, Has("<stdin>:1:27: error"));
  EXPECT_EQ(runPasslens({"export", "-"}, source).out, "");
}

} // namespace passlens::test
