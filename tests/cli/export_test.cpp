#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QDir>

namespace passlens::test {

TEST(ExportCommand, TheFormatFollowsTheExtension) {
  const Scratch scratch;
  for (const auto& [name, start] : {std::pair("a.mlir", "#map"),
                                    {"a.mlirbc", "ML\xefR"},
                                    {"a.ll", "; ModuleID"},
                                    {"a.s", "\t.file"}}) {
    EXPECT_EQ(
        runPasslens({"export", "-", "-o", scratch.filePath(name)}, example("lowering")).exitCode,
        0);
    EXPECT_TRUE(contentOf(scratch.filePath(name)).startsWith(start)) << name;
  }
  EXPECT_EQ(runMlirOpt({scratch.filePath("a.mlirbc")}).out, contentOf(scratch.filePath("a.mlir")));
}

TEST(ExportCommand, AllWritesAFileForEachStep) {
  const Scratch scratch;
  runPasslens(
      {"export", "-", "--pipeline", "cse,tosa-to-linalg", "--all", scratch.filePath("steps")},
      example("lowering"));
  EXPECT_THAT(QDir(scratch.filePath("steps")).entryList(QDir::Files),
              ElementsAre("00-input.mlir", "01-cse.mlir", "02-tosa-to-linalg.mlir"));
  EXPECT_THAT(contentOf(scratch.filePath("steps/02-tosa-to-linalg.mlir")), Has("math.exp"));
}

TEST(ExportCommand, AFailedStepIsWrittenInGenericForm) {
  const Outcome outcome = runPasslens({"export", "-"}, knownCase("rescale_i64"));
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.out, AllOf(Has("\"func.func\""), Has("\"linalg.yield\"")));
}

TEST(ExportCommand, LlvmIrOfAnEarlierStepSaysWhatIsInTheWay) {
  const Outcome outcome =
      runPasslens({"export", "-", "--format", "llvm", "--at", "0"}, example("lowering"));
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_THAT(outcome.err,
              Has("still has tosa.reduce_max at <stdin>:7 (tosa-to-linalg lowers it)"));
}

TEST(ExportCommand, AFailedWriteLeavesTheOldFileWhole) {
  const Scratch scratch;
  const QString model = scratch.write("model.mlir", example("approximation"));
  const QString old = scratch.write("old.mlir", "precious");
  const Outcome outcome = runProgram(
      "sh", {"-c", R"(ulimit -f 2; exec "$0" export "$1" -o "$2")", passlensPath(), model, old});
  EXPECT_EQ(outcome.exitCode, 2);
  EXPECT_THAT(outcome.err, AllOf(Has("old.mlir"), Has("too large")));
  EXPECT_EQ(contentOf(old), "precious");
  EXPECT_THAT(QDir(scratch.path()).entryList(QDir::Files), ElementsAre("model.mlir", "old.mlir"));
}

} // namespace passlens::test
