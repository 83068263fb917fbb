#include "tests/engine/finished_engine.h"

namespace passlens::test {

TEST(Stages, EachExampleShowsItsStageAtWork) {
  for (const auto& [name, stage, gone, come] : std::to_array<std::array<const char*, 4>>(
           {{"decomposition", "decomposition", "tosa.transpose_conv2d", "tosa.conv2d"},
            {"pad_folding", "pad-folding", "tensor<36x36xf32>", "tensor<6x6xf32>"},
            {"lowering", "lowering", "tosa.", "linalg.generic"},
            {"approximation", "approximation", "math.erf", "math.fma"}})) {
    FinishedEngine run(example(name), "to-llvm");
    EXPECT_THAT(run.text(stage), AllOf(Not(Has(gone)), Has(come)));
    EXPECT_THAT(run.ask(protocol::AskExport{run.at("last"), ExportFormat::Llvm}), Has("@main("));
  }
}

TEST(Stages, FindingsStopNothingInAPresetAndAllInAWrittenPipeline) {
  const FinishedEngine preset(example("validation"));
  EXPECT_EQ(preset.steps[1].status, StepStatus::Findings);
  EXPECT_FALSE(preset.steps[1].changed);
  EXPECT_EQ(preset.steps.size(), 18);

  const FinishedEngine written(example("validation"),
                               "tosa-attach-target{profiles=pro_fp},tosa-validate,cse");
  EXPECT_EQ(written.steps.size(), 3);
  EXPECT_EQ(written.steps.last().status, StepStatus::Failed);
}

TEST(Stages, VariablesAreLoweredFirst) {
  FinishedEngine run(R"(tosa.variable @v = dense<1.0> : tensor<2xf32>
      func.func @main() -> tensor<2xf32> {
        %0 = tosa.variable_read @v : tensor<2xf32>
        return %0 : tensor<2xf32> })");
  EXPECT_EQ(run.at("tosa-to-mlprogram"), run.at("pad-folding").next());
  EXPECT_THAT(run.text(), Has("ml_program.global_load"));
}

TEST(Stages, TheGuardOfASwappedSliceCanBeSwitchedOff) {
  const QByteArray source =
      R"(func.func @f(%t: tensor<?xf32>, %z: f32, %at: index) -> tensor<2xf32> {
      %p = tensor.pad %t low[0] high[4] { ^bb0(%i: index): tensor.yield %z : f32 } : tensor<?xf32> to tensor<?xf32>
      %s = tensor.extract_slice %p[%at] [2] [1] : tensor<?xf32> to tensor<2xf32>
      return %s : tensor<2xf32> })";
  EXPECT_THAT(FinishedEngine(source, "swap-slice-of-pad").text(), Has("scf.if"));
  EXPECT_THAT(FinishedEngine(source, "swap-slice-of-pad{guard=false}").text(),
              AllOf(Not(Has("scf.if")), Has("extract_slice %arg0")));
}

TEST(Stages, ANamedPipelineIsAStepForEachPass) {
  const FinishedEngine run(example("decomposition"), "tosa-to-linalg-pipeline");
  EXPECT_EQ(run.plan[1].name, "tosa-optional-decompositions");
  EXPECT_EQ(run.plan.last().name, "tosa-to-linalg");
}

TEST(Stages, SwappedOperandsAreAChange) {
  const FinishedEngine run(R"(func.func @f(%a: i32) -> i32 {
      %c = arith.constant 3 : i32
      %0 = arith.addi %c, %a : i32
      return %0 : i32 })",
                           "canonicalize,canonicalize");
  EXPECT_TRUE(run.steps[1].changed);
  EXPECT_FALSE(run.steps[2].changed);
}

TEST(Stages, TheKnownFailuresOfMlirStillOccurAndItsEndlessSwapDoesNot) {
  for (const char* name : {"padswap_dynamic_in_padding", "padswap_empty_rank_reduce"})
    EXPECT_THAT(
        FinishedEngine(knownCase(name), "swap-slice-of-pad").steps[1].diagnostics.at(0).message,
        Has("out-of-bounds"));
  EXPECT_TRUE(FinishedEngine(knownCase("padswap_unguarded_low"), "swap-slice-of-pad{guard=false}")
                  .figuresOf("%slice =", "pad-folding")
                  .at(0)
                  .showsFault());
  FinishedEngine decomposing(knownCase("tconv_computed_zero_point"),
                             "tosa-optional-decompositions");
  EXPECT_EQ(decomposing.steps[1].status, StepStatus::Failed);
  EXPECT_THAT(decomposing.figuresOf("tosa.transpose_conv2d", "decomposition")
                  .at(0)
                  .paragraphs()
                  .last()
                  .text,
              Has("zero point is no constant"));
  EXPECT_THAT(
      FinishedEngine(knownCase("padswap_rank_reduce"), "swap-slice-of-pad{guard=false}").text(),
      Has("extract_slice %arg0"));
}

} // namespace passlens::test
