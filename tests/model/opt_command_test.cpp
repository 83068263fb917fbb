#include "core/model/pipeline/opt_command.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"

namespace passlens::test {

TEST(OptCommand, FlagsBecomePassesInOrder) {
  const auto command = parseOptCommand(
      "$ mlir-opt in.mlir -cse \\\n --canonicalize='top-down=false' --mlir-timing -o out");
  ASSERT_TRUE(command);
  EXPECT_THAT(command->pipeline.passes,
              ElementsAre(PassSpec{"cse"}, PassSpec{"canonicalize", "top-down=false"}));
  EXPECT_THAT(command->ignoredFlags, ElementsAre("--mlir-timing"));
}

TEST(OptCommand, OnlyTheOptToolsOfAPipeCount) {
  const auto command = parseOptCommand(
      R"x(// RUN: mlir-opt %s -pass-pipeline "builtin.module(func.func(cse))" | FileCheck %s --cse)x");
  ASSERT_TRUE(command);
  EXPECT_THAT(command->pipeline.passes, ElementsAre(PassSpec{"cse", "", {"func.func"}}));
}

TEST(OptCommand, EachWayToPasteTwoPassesGivesBoth) {
  for (const char* text :
       {"--cse --my-pass", "cse, my-pass", "--cse\n--my-pass\n", "./tool in.mlir -cse -my-pass",
        "gdb --args bin/x-opt --cse --my-pass", "importer a.pt | x-opt --cse |\n x-opt --my-pass",
        "cd build && x-opt a.mlir --cse -o b.mlir\nx-opt b.mlir --my-pass > c.mlir"}) {
    const auto command = parseOptCommand(text);
    ASSERT_TRUE(command) << text;
    EXPECT_THAT(command->pipeline.passes, ElementsAre(PassSpec{"cse"}, PassSpec{"my-pass"}))
        << text;
  }
  EXPECT_THAT(parseOptCommand("a{flags=x -y}")->pipeline.passes,
              ElementsAre(PassSpec{"a", "flags=x -y"}));
}

TEST(OptCommand, TextWithoutPassesIsRefusedWithItsCause) {
  EXPECT_THAT(parseOptCommand("mlir-opt --mlir-timing").error().message, Has("names no pass"));
  EXPECT_THAT(parseOptCommand("mlir-opt --cse 'a").error().message, Has("never closed"));
  EXPECT_THAT(parseOptCommand("opt -mem2reg a.ll").error().message, Has("names no pass"));
  EXPECT_THAT(parseOptCommand("mlir-opt a.mlir --cse && mlir-opt a.mlir --inline").error().message,
              Has("separate pipelines"));
  EXPECT_THAT(parseOptCommand("mlir-opt a.mlir $PASSES --cse").error().message, Has("$PASSES"));
}

TEST(OptCommand, AShellReadsACopiedFileNameAsText) {
  const QString name = "it's $(echo x) `y`; *.mlir";
  const QString command = optCommandOf(name, {{"cse"}});
  EXPECT_EQ(runProgram("sh", {"-c", R"(printf '%s\n' )" + command}).out,
            "mlir-opt-22\n" + name.toUtf8() + "\n--pass-pipeline=builtin.module(cse)\n");
  EXPECT_THAT(parseOptCommand(command)->pipeline.passes, ElementsAre(PassSpec{"cse"}));
}

} // namespace passlens::test
