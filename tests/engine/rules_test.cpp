#include "tests/engine/executed.h"
#include "tests/engine/single_op.h"

namespace passlens::test {
namespace {

struct BrokenRule {
  const char* op;
  QString attributes;
  QString operands;
  const char* results;
  const char* message;
  const char* fix = "";
};

// Each is worked out from the argument tables and the ERROR_IF lines of TOSA 1.0.2.
std::vector<BrokenRule> brokenRules() {
  const QString unit = "pad = [0, 0, 0, 0], stride = [1, 1], dilation = [1, 1], acc_type = f32";
  const QString zeros = " | const 1xf32: 0.0 | const 1xf32: 0.0";
  const QString rescale = "scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, ";
  const QString scale = " | const 1xi32: 1 | const 1xi8: 30";
  // clang-format off
  return {
      {"conv2d", unit, "1x4x4x3xf32 | 2x1x1x4xf32 | 2xf32" + zeros, "1x4x4x2xf32", "the input has 3 channels, and the weight 4"},
      {"conv2d", unit, "2x4x4x3xf32 | 2x1x1x3xf32 | 2xf32" + zeros, "1x4x4x2xf32", "the input has a batch of 2, and the output 1"},
      {"conv2d", unit, "1x4x4x3xf32 | 2x1x1x3xf32 | 3xf32" + zeros, "1x4x4x2xf32", "the bias has 3 elements, and must have 1, or one for each of the 2 output channels"},
      {"conv2d", unit, "1x4x4x3xf32 | 2x3x1x3xf32 | 2xf32" + zeros, "1x4x4x2xf32", "the output has 4 rows, and must have 2: 4 with the padding, a window of 3 and a stride of 1"},
      {"conv2d", "pad = [0, 0, 0, 0], stride = [1, 1], dilation = [3, 1], acc_type = f32", "1x5x4x1xf32 | 1x3x1x1xf32 | 1xf32" + zeros, "1x1x4x1xf32", "the input has 5 rows, which is 5 with the padding, and the window spans 7", "The largest kernel that fits along y is 2; with this kernel, the largest dilation_y is 2."},
      {"conv2d", "pad = [1, 1, 0, 0], stride = [2, 1], dilation = [1, 1], acc_type = f32", "1x4x4x1xf32 | 1x3x1x1xf32 | 1xf32" + zeros, "1x2x4x1xf32", "the input has 4 rows, and the last window ends 1 before the edge: 6 with the padding, a window of 3 and a stride of 2", "Make pad_bottom 0: no window reads the rest."},
      {"conv2d", unit, "1x1x1x1xf32 | 1x1x1x1xf32 | 1xf32 | const 1xf32: 1.0 | const 1xf32: 0.0", "1x1x1x1xf32", "input_zp is 1, and for f32 it must be 0"},
      {"depthwise_conv2d", unit, "1x1x1x3xf32 | 1x1x3x2xf32 | 1xf32" + zeros, "1x1x1x3xf32", "the output has 3 channels, and must have 6: the weight's C of 3 times its M of 2"},
      {"transpose_conv2d", "out_pad = [-2, 0, 0, 0], stride = [1, 1], acc_type = f32", "1x4x1x1xf32 | 1x2x1x1xf32 | 1xf32" + zeros, "1x3x1x1xf32", "out_pad_top is -2, and must be at least -1"},
      {"max_pool2d", "kernel = [2, 1], stride = [1, 1], pad = [2, 0, 0, 0]", "1x2x1x1xf32", "1x3x1x1xf32", "pad_top is 2, and must be from 0 to 1"},
      {"max_pool2d", "kernel = [1, 1], stride = [1, 1], pad = [0, 0, 0, 0]", "1x2x1x3xf32", "1x2x1x1xf32", "the input has 3 channels, and the output 1"},
      {"matmul", "", "1x2x3xf32 | 1x4x5xf32" + zeros, "1x2x5xf32", "A has 3 columns, and B 4 rows"},
      {"fft2d", "inverse = false", "1x3x4xf32 | 1x3x4xf32", "1x3x4xf32 | 1x3x4xf32", "input_real has 3 rows, which is no power of two"},
      {"resize", "mode = BILINEAR", "1x2x2x1xi8 | [1, 1, 1, 1] | [0, 0] | [0, 0]", "1x2x2x1xi8", "BILINEAR of i8 gives i32, and the output is i8"},
      {"resize", "mode = BILINEAR", "1x17x2x1xf32 | [1, 16, 1, 1] | [0, 0] | [0, 0]", "1x2x2x1xf32", "scale_y_d is 16, and must be from 1 to 15"},
      {"add", "", "2x3xf32 | 2x4xf32", "2x3xf32", "input1 has 3 along axis 1, and input2 4"},
      {"add", "", "1xf32 | 1xf32", "5xf32", "input1 has 1 along axis 0, and the output 5"},
      {"abs", "", "2x3xf32", "6xf32", "the input has rank 2, and the output rank 1"},
      {"argmax", "axis = 0 : i32", "2x3xf32", "2xi32", "the input has 3 along axis 1, and the output 2 along axis 0"},
      {"reduce_sum", "axis = 2 : i32", "2x3xf32", "2x3xf32", "the axis is 2, and must be from 0 to 1"},
      {"concat", "axis = 0 : i32", "2xf32 | 3xf32", "4xf32", "the output has 4 along axis 0, and must have 5: the sum of the inputs"},
      {"pad", "", "2xf32 | [1, 2] | const 1xf32: 0.0", "4xf32", "the output has 4 along axis 0, and must have 5: 2 with 1 before and 2 after"},
      {"reshape", "", "2x3xf32 | [5]", "5xf32", "the input's size is 6, and the output's 5"},
      {"slice", "", "4xf32 | [3] | [2]", "2xf32", "the input has 4 along axis 0, and the slice ends at 5: it starts at 3 and has a size of 2", "From 3, the largest size that fits is 1."},
      {"slice", "", "4xf32 | [-2] | [2]", "2xf32", "start[0] is -2, and must be at least 0"},
      {"tile", "", "2xf32 | [3]", "5xf32", "the output has 5 along axis 0, and must have 6: 2 times 3"},
      {"transpose", "perms = array<i32: 0, 0>", "2x2xf32", "2x2xf32", "perms is [0, 0], which has 0 twice"},
      {"gather", "", "2x3x1xf32 | 1x2xi32", "2x2x1xf32", "the values have a batch of 2, and the indices 1"},
      {"clamp", "min_val = 2 : i8, max_val = -3 : i8", "1xi8", "1xi8", "min_val is 2, and max_val -3"},
      {"table", "", "1xi8 | const 255xi8: 0", "1xi8", "the table has 255 elements, and for i8 must have 256"},
      {"rescale", rescale + "input_unsigned = true, output_unsigned = false", "1xi8" + scale + " | const 1xi8: 0 | const 1xi32: 0", "1xi32", "input_unsigned is true, and the output is i32"},
      {"rescale", rescale + "input_unsigned = true, output_unsigned = false", "1xi16" + scale + " | const 1xi16: 7 | const 1xi8: 0", "1xi8", "input_zp is 7, and for an unsigned i16 it must be 0 or 32768"},
  };
  // clang-format on
}

} // namespace

TEST(Rules, EachGivesItsNumbersToCheckAndToTheReference) {
  for (const BrokenRule& rule : brokenRules()) {
    const SingleOp one(rule.op, rule.attributes, rule.operands, rule.results);
    FinishedEngine run(one.source, "");
    const QList<Finding> findings = run.findings();
    ASSERT_EQ(findings.size(), 1) << rule.message;
    EXPECT_EQ(findings[0].message.section(" (MLIR's verifier: ", 0, 0), rule.message);
    EXPECT_EQ(findings[0].fix.sentence, rule.fix);
    // MLIR's verifier keeps the others from the reference.
    EXPECT_EQ(findings[0].message.contains("MLIR's verifier"), run.steps[0].stopsRun());
    if (!run.steps[0].stopsRun())
      EXPECT_THAT(outputsOf(run, "0", one.inputs), Has(rule.message));
  }
}

TEST(Rules, AMinusOneIsAFindingThatStillRuns) {
  const SingleOp one("reshape", "", "2x2xi8: 1 2 3 4 | [1, -1]", "1x4xi8");
  FinishedEngine run(one.source, "");
  ASSERT_EQ(run.findings().size(), 1);
  EXPECT_EQ(run.findings()[0].fix.sentence, "Write 4 in its place.");
  EXPECT_EQ(outputsOf(run, "0", one.inputs), "1x4xi8: 1 2 3 4");
}

TEST(Rules, ADynamicDimensionBreaksNoneUntilItHasAnExtent) {
  const SingleOp one("matmul", "", "1x2x3xf32 | 1x4x5xf32 | const 1xf32: 0.0 | const 1xf32: 0.0",
                     "1x2x5xf32", true);
  FinishedEngine run(one.source, "");
  EXPECT_THAT(run.findings({.level = "none"}), IsEmpty());
  EXPECT_THAT(outputsOf(run, "0", one.inputs), Has("A has 3 columns, and B 4 rows"));
}

TEST(Rules, TheRegionsOfABranchMustFitItsOperandsAndResults) {
  const QByteArray branch = R"(func.func @f(%c: tensor<CONDITION>, %x: tensor<2xf32>) {
    %0 = "tosa.cond_if"(%c, %x) ({ ^bb0(%a: tensor<2xf32>): tosa.yield %a : tensor<2xf32>
    }, { ^bb0(%a: tensor<2xf32>): tosa.yield YIELDED : tensor<2xf32>
    }) : (tensor<CONDITION>, tensor<2xf32>) -> tensor<RESULT>
    return })";
  const auto messageFor = [&](const char* condition, const char* yielded, const char* result) {
    const QByteArray source = QByteArray(branch)
                                  .replace("CONDITION", condition)
                                  .replace("YIELDED", yielded)
                                  .replace("RESULT", result);
    return FinishedEngine(source, "").findings().value(0).message;
  };
  EXPECT_EQ(messageFor("i1", "%a", "2xf32"), "");
  EXPECT_THAT(messageFor("2xi1", "%a", "2xf32"), Has("tensor<2xi1>"));
  EXPECT_THAT(messageFor("i1", "%a", "3xf32"), AllOf(Has("tensor<2xf32>"), Has("tensor<3xf32>")));
  EXPECT_THAT(messageFor("i1", "%x", "2xf32"), Has("isolated from above"));
}

TEST(Rules, ThePictureMarksThePairThatDisagreesAlsoWhereTheVerifierFails) {
  const auto markedIn = [](const SingleOp& one) {
    QStringList marked;
    for (const Figure& figure : FinishedEngine(one.source, "").figuresOf("tosa.", "validation"))
      for (const Block& block : figure.blocks)
        if (const auto* grids = std::get_if<QList<Grid>>(&block))
          for (const Grid& grid : *grids)
            for (const Cell& cell : grid.cells)
              if (cell.ink == Ink::Wrong)
                marked += grid.caption + ' ' + cell.text;
    return marked;
  };
  EXPECT_THAT(markedIn({"matmul", "", "1x2x3xf32 | 1x4x5xf32 | 1xf32 | 1xf32", "1x2x5xf32"}),
              ElementsAre("A 3", "B 4"));
  EXPECT_THAT(markedIn({"add", "", "2x3xf32 | 2x4xf32", "2x3xf32"}),
              ElementsAre("input1 3", "input2 4"));
}

} // namespace passlens::test
