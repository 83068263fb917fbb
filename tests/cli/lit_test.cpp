#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

TEST(LitTest, TheExportOfEachPassHoldsAndNoticesAChange) {
  const Scratch scratch;
  for (const char* pass : {"tosa-to-linalg", "one-shot-bufferize", "convert-scf-to-cf", "last"}) {
    const QByteArray text =
        runPasslens({"export", "-", "--pipeline", "to-llvm", "--at", pass, "--format", "test"},
                    example("lowering"))
            .out;
    const QString test = scratch.write("test.mlir", text);
    const QByteArray output = runMlirOpt({test, text.split('\'').value(1)}).out;
    EXPECT_EQ(runProgram(FILE_CHECK, {test}, output).exitCode, 0) << pass;
    EXPECT_EQ(
        runProgram(FILE_CHECK, {test}, QByteArray(output).replace("%arg0", "%input")).exitCode, 0)
        << pass;
    EXPECT_EQ(runProgram(FILE_CHECK, {test}, QByteArray(output).replace("f32", "f64")).exitCode, 1)
        << pass;
    EXPECT_EQ(runPasslens({"step", test, "--run-line", "1"}).err, "") << pass;
  }
}

TEST(LitTest, ACheckLineThatFailsIsAnErrorAtItsLine) {
  const auto errorsWith = [](const QByteArray& flags) {
    return runPasslens({"step", "-", "--run-line", "1"},
                       "// RUN: mlir-opt %s --canonicalize " + flags + R"(
// CHECK: arith.addi
// MINE-LABEL: @f
// MINE: arith.subi
func.func @f(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
})")
        .err;
  };
  EXPECT_EQ(errorsWith("| FileCheck %s"), "");
  EXPECT_THAT(
      errorsWith("| FileCheck %s --check-prefix MINE"),
      AllOf(Has("<stdin>:4:1: error"), Has("MINE: expected string not found"), Has("arith.subi")));
  EXPECT_THAT(errorsWith("--mlir-print-debuginfo | FileCheck %s --check-prefix=MINE"),
              AllOf(Has("were not run"), Not(Has("error"))));
  EXPECT_EQ(errorsWith("| sed s/addi/subi/ | FileCheck %s --check-prefix=MINE"), "");
}

} // namespace
} // namespace passlens::test
