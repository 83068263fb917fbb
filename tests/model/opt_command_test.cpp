#include "core/model/opt_command.h"
#include "tests/support/matchers.h"
#include "tests/support/programs.h"

namespace passlens::test {
namespace {

Result<OptCommand> pasted(const QString& text) {
  return parseOptCommand(
      text, [](const QString& name) { return name == "cse" || name == "canonicalize"; });
}

} // namespace

TEST(OptCommand, FlagsBecomePassesInOrder) {
  const auto command =
      pasted("$ mlir-opt in.mlir -cse \\\n --canonicalize='top-down=false' --mlir-timing -o out");
  ASSERT_TRUE(command);
  EXPECT_THAT(command->pipeline.passes,
              ElementsAre(PassSpec{"cse"}, PassSpec{"canonicalize", "top-down=false"}));
  EXPECT_THAT(command->ignoredFlags, ElementsAre("--mlir-timing"));
}

TEST(OptCommand, OnlyTheOptToolsOfAPipeCount) {
  const auto command = pasted(
      R"x(// RUN: mlir-opt %s -pass-pipeline "builtin.module(func.func(cse))" | FileCheck %s --cse)x");
  ASSERT_TRUE(command);
  EXPECT_THAT(command->pipeline.passes, ElementsAre(PassSpec{"cse", "", {"func.func"}}));
}

TEST(OptCommand, TextWithoutPassesIsRefusedWithItsCause) {
  EXPECT_THAT(pasted("mlir-opt --mlir-timing").error().message, Has("names no pass"));
  EXPECT_THAT(pasted("mlir-opt --cse 'a").error().message, Has("never closed"));
  EXPECT_THAT(pasted(" ").error().message, Has("no text"));
}

TEST(OptCommand, AShellReadsACopiedFileNameAsText) {
  const QString name = "it's $(echo x) `y`; *.mlir";
  const QString command = optCommandOf(name, {{"cse"}});
  EXPECT_EQ(runProgram("sh", {"-c", R"(printf '%s\n' )" + command}).out,
            "mlir-opt-22\n" + name.toUtf8() + "\n--pass-pipeline=builtin.module(cse)\n");
  EXPECT_THAT(pasted(command)->pipeline.passes, ElementsAre(PassSpec{"cse"}));
}

} // namespace passlens::test
