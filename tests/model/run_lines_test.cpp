#include "core/model/formats/run_lines.h"
#include "core/model/pipeline/opt_spelling.h"
#include "tests/support/matchers.h"

namespace passlens::test {
namespace {

/// "LINE: passes", or "LINE! refusal". Each line of `script` becomes a comment.
QStringList commandsIn(QByteArray script, const QString& tool = {}) {
  QStringList commands;
  for (const RunLine& line : runLinesOf("// " + script.replace('\n', "\n// "), "dir/t.mlir", tool))
    commands +=
        QString::number(line.line) +
        (line.refusal.isEmpty() ? ": " + optPipelineOf(line.pipeline.passes).mid(15).chopped(1)
                                : "! " + line.refusal);
  return commands;
}

} // namespace

TEST(RunLines, OneMayGoOnOverSeveralLines) {
  EXPECT_THAT(
      commandsIn("RUN: rm -rf %t\nRUN: mlir-opt %s -cse \\\nRUN: --split-input-file -inline "
                 "2>&1 | FileCheck %s --check-prefix=A"),
      ElementsAre("2: cse,inline"));
}

TEST(RunLines, EveryFlagButMlirOptsOwnIsAPass) {
  EXPECT_THAT(commandsIn("RUN: not my-opt %s --my-fuse --verify-mine -verify-diagnostics "
                         "--mlir-elide-elementsattrs-if-larger 8 --cse -o /dev/null"),
              ElementsAre("1: my-fuse,verify-mine,cse"));
  EXPECT_THAT(commandsIn("RUN: mycc %s --cse"), IsEmpty());
  EXPECT_THAT(commandsIn("RUN: mycc %s --cse", "/opt/bin/mycc"), ElementsAre("1: cse"));
}

TEST(RunLines, DefinitionsArePutInAsTheyStandAtEachCommand) {
  EXPECT_THAT(commandsIn("DEFINE: %{extra} =\nDEFINE: %{compile} = mlir-opt %s %{extra} \\\n"
                         "DEFINE:   --cse\nRUN: %{compile} | %{run}\n"
                         "REDEFINE: %{extra} = --inline\nRUN: %{compile}"),
              ElementsAre("4: cse", "6: inline,cse"));
  EXPECT_THAT(commandsIn("RUN: mlir-opt %s --a=\"paths=%p/lib.mlir,%s\""),
              ElementsAre("1: a{paths=dir/lib.mlir,dir/t.mlir}"));
}

TEST(RunLines, CommandsAreApartUnlessOneReadsWhatAnotherWrote) {
  EXPECT_THAT(commandsIn("RUN: mlir-opt %s --cse -o %t.a && mlir-opt %s --inline > %t.b; "
                         "mlir-opt --sccp < %t.a\nRUN: cat %t.b | mlir-opt --cse"),
              ElementsAre("1: cse", "1: inline", "1: cse,sccp", "2: inline,cse"));
}

TEST(RunLines, LlvmsOptHasNoPassesOfMlirs) {
  EXPECT_THAT(commandsIn("RUN: mlir-opt %s --cse | mlir-translate --mlir-to-llvmir | opt -sccp -S"),
              ElementsAre("1: cse"));
  EXPECT_THAT(commandsIn("RUN: opt-22 -mem2reg %s"), IsEmpty());
}

TEST(RunLines, WhatCannotBeRunWholeIsRefused) {
  for (const auto& [script, cause] : std::to_array<std::array<const char*, 2>>(
           {{"RUN: mlir-opt %s %{unknown} --cse", "%{unknown}"},
            {"RUN: mlir-opt %site_flags %s --cse", "%site_flags"},
            {"RUN: mlir-opt %s --a=chip=%chip", "%chip"},
            {"RUN: mlir-opt %s --cse | sed s/a/b/ | mlir-opt --inline", "sed"},
            {"RUN: mlir-translate --import-llvm %s | mlir-opt --cse", "mlir-translate"},
            {"RUN: mlir-opt %S/other.mlir --cse", "other.mlir"},
            {"RUN: mlir-opt %s -p 'builtin.module(cse'", "expected"},
            {"DEFINE: %{a} = %{a} %{a}\nRUN: mlir-opt %s %{a}", "endless"}}))
    EXPECT_THAT(commandsIn(script), ElementsAre(AllOf(Has("! "), Has(cause)))) << script;
}

} // namespace passlens::test
