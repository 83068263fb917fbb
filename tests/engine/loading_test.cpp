#include "tests/engine/finished_engine.h"

namespace passlens::test {

TEST(Loading, WhatIsNoMlirGetsItsCause) {
  for (const auto& [source, cause] : {std::pair(QByteArray(" \n"), "the file is empty"),
                                      {"// a comment\n", "holds no operation"},
                                      {QByteArray("\x89PNG\0\1", 6), "binary file"},
                                      {QByteArray("ML\xefR\x0d"), "null-terminated"}}) {
    const FinishedEngine run(source);
    ASSERT_EQ(run.steps.size(), 1);
    EXPECT_EQ(run.steps[0].status, StepStatus::Failed);
    EXPECT_FALSE(run.steps[0].hasIr);
    EXPECT_THAT(run.steps[0].diagnostics.value(0).message, Has(cause));
  }
}

TEST(Loading, AParseErrorHasItsLineAndColumn) {
  const FinishedEngine run("func.func @f() {\n  %0 = arith.negf %x : f32\n  return\n}");
  EXPECT_EQ(run.steps[0].diagnostics[0].subject.source, (Position{2, 19}));
}

TEST(Loading, AFileThatDoesNotVerifyKeepsItsIr) {
  FinishedEngine run(knownCase("ranks_differ"));
  ASSERT_EQ(run.steps.size(), 1);
  EXPECT_EQ(run.steps[0].status, StepStatus::Failed);
  EXPECT_EQ(run.steps[0].diagnostics[0].subject.source, (Position{2, 8}));
  EXPECT_THAT(run.text("0"), Has("\"tosa.add\""));
}

TEST(Loading, AFrontEndsLocationDoesNotMoveADiagnostic) {
  const FinishedEngine run(knownCase("rescale_i64")
                               .replace("-> tensor<4xi64>\n  return",
                                        "-> tensor<4xi64> loc(\"net.py\":99:1)\n  return"));
  EXPECT_EQ(run.steps.last().status, StepStatus::Failed);
  EXPECT_EQ(run.steps.last().diagnostics[0].subject.source, (Position{6, 8}));
}

TEST(Loading, BytecodeHasTheLinesOfItsText) {
  FinishedEngine text(example("validation"));
  FinishedEngine bytecode(text.ask(protocol::AskExport{{}, ExportFormat::Bytecode}));
  EXPECT_EQ(bytecode.text(), text.text());
  const int line = bytecode.findings()[0].subject.source.line;
  EXPECT_THAT(bytecode.text("0").split('\n')[line - 1], Has("tosa.conv2d"));
}

TEST(Loading, ElidedWeightsGoAllTheWayToLlvm) {
  FinishedEngine run(R"(func.func @main(%a: tensor<64xf32>) -> tensor<64xf32> {
      %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<64xf32>}> : () -> tensor<64xf32>
      %0 = tosa.add %a, %w : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xf32>
      return %0 : tensor<64xf32> })",
                     "to-llvm");
  EXPECT_THAT(run.ask(protocol::AskExport{run.at("last"), ExportFormat::Llvm}),
              Has("external constant [64 x float]"));
}

} // namespace passlens::test
