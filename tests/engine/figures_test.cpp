#include "core/model/pipeline/opt_spelling.h"
#include "tests/engine/finished_engine.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch.h"

namespace passlens::test {
namespace {

QString wordsOf(const QList<Figure>& figures) {
  QStringList words;
  for (const Figure& figure : figures)
    for (const Paragraph& paragraph : figure.paragraphs())
      words += paragraph.text;
  return words.join('\n');
}

/// Each row on a line.
QString rowsOf(const Figure& figure, const QString& caption) {
  QString text;
  for (const Block& block : figure.blocks)
    for (const Grid& grid :
         std::holds_alternative<QList<Grid>>(block) ? std::get<QList<Grid>>(block) : QList<Grid>())
      for (int index = 0; grid.caption.startsWith(caption) && index < grid.cells.size(); ++index)
        text += grid.cells[index].text + ((index + 1) % grid.columns == 0 ? '\n' : ' ');
  return text;
}

QString formulaOf(const Figure& figure, const QString& start) {
  for (const Cell* cell : figure.pointableCells())
    if (cell->formula.startsWith(start))
      return cell->formula;
  return {};
}

QString needsOf(const QByteArray& source, const TargetChoice& target = {}) {
  const LevelUsage usage = FinishedEngine(source, "").ask(protocol::AskLevelUsage{{}, target});
  QStringList needs;
  for (const Need& need : usage.needs)
    for (const Need::User& user : need.users)
      needs += QString("%1%2 %3 x%4")
                   .arg(need.isMetBy(usage.target) ? "" : "!", need.names.join('|'), user.opName)
                   .arg(user.count);
  return needs.join(", ");
}

} // namespace

TEST(Headroom, HasTheClosestOpOfEachLimitInAValidModelToo) {
  const LevelUsage usage =
      FinishedEngine(example("decomposition"), "").ask(protocol::AskLevelUsage{});
  QStringList rows;
  for (const auto& [measure, op, subject] : usage.headroom)
    rows += QString("%1 %2 %3").arg(measure.limit, op).arg(*measure.value);
  EXPECT_THAT(rows, ElementsAre("MAX_RANK tosa.clamp 4", "MAX_KERNEL tosa.transpose_conv2d 3",
                                "MAX_STRIDE tosa.transpose_conv2d 2",
                                "MAX_LOG2_SIZE tosa.transpose_conv2d 2312"));
  EXPECT_FALSE(figureOf(usage).showsFault());
}

TEST(Headroom, NamesTheOpsThatNeedEachProfileAndExtension) {
  const QByteArray source =
      R"(func.func @f(%h: tensor<2xbf16>, %b: tensor<2xi1>, %i: tensor<2xi8>, %s: tensor<1xi8>) {
    %0 = tosa.abs %h : (tensor<2xbf16>) -> tensor<2xbf16>
    %1 = tosa.abs %0 : (tensor<2xbf16>) -> tensor<2xbf16>
    %2 = tosa.logical_not %b : (tensor<2xi1>) -> tensor<2xi1>
    %3 = tosa.negate %i, %s, %s : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
    return })";
  EXPECT_EQ(needsOf(source, {.profiles = QStringList{"pro_fp"}}),
            "!pro_int tosa.negate x1, pro_fp tosa.abs x2, bf16 tosa.abs x2, !dynamic tosa.negate "
            "x1, pro_int|pro_fp tosa.logical_not x1");
}

TEST(Figures, AWindowMarksTheQuantityThatIsOver) {
  FinishedEngine run(example("validation"));
  QStringList marked;
  for (const char* op : {"tosa.conv2d", "tosa.max_pool2d"})
    for (const Paragraph& paragraph : run.figuresOf(op, "validation").at(0).paragraphs())
      if (paragraph.role == Paragraph::Role::Wrong && paragraph.text.contains("window"))
        marked += paragraph.text.section(". ", 1);
  EXPECT_THAT(marked, ElementsAre("dilation_y * KH is 9000, over MAX_KERNEL 8192",
                                  "kernel_y is 12000, over MAX_KERNEL 8192",
                                  "stride_y is 12000, over MAX_STRIDE 8192"));
}

TEST(Figures, ASmallWindowIsDrawnOnItsInput) {
  FinishedEngine run(
      R"(func.func @f(%x: tensor<1x4x3x1xf32>, %w: tensor<1x2x2x1xf32>, %z: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
    %y = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 2, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 2, 1>}
      : (tensor<1x4x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
    return %y : tensor<1x2x2x1xf32> })",
      "");
  const Figure figure = run.figuresOf("%y =", "validation").at(0);
  EXPECT_EQ(formulaOf(figure, "y00"), "y00 reads pad, pad, x10, x11");
  EXPECT_EQ(formulaOf(figure, "y11"), "y11 reads x11, x12, x31, x32");
}

TEST(Figures, EachKindOfTransposedConvolutionIsDrawnFromThePass) {
  FinishedEngine run(example("decomposition_cases"));
  const auto of = [&](const char* function) {
    return run.figuresOf("%y =", "decomposition", function);
  };
  EXPECT_EQ(rowsOf(of("@stride_one").at(0), "Reversed"), "w12 w11 w10\nw02 w01 w00\n");
  EXPECT_THAT(wordsOf(of("@stride_one")), Has("top 1, bottom 1, left 2, right 2"));
  const Figure cropped = of("@cropped").at(0);
  EXPECT_EQ(rowsOf(cropped, "B 2×2"), "· w21\n· w01\n");
  EXPECT_EQ(formulaOf(cropped, "y01"), "y01 = w10·x01 + w12·x00 + bias");
  EXPECT_EQ(formulaOf(of("@padded").at(0), "y00"), "y00 = bias");
  EXPECT_THAT(
      wordsOf(of("@quantized")),
      AllOf(Has("with -5, its zero point"), Has("(w + 5)·(x − 3)"), Has("Every output element")));
  EXPECT_THAT(wordsOf(of("@dynamic")),
              AllOf(Has("left alone"), Has("input is tensor<1x?x2x1xf32>")));
}

TEST(Figures, ConstantWeightsAreDrawnThoughThePassFoldsThem) {
  FinishedEngine run(example("decomposition")
                         .replace("%image, %kernel,", "%image, %ones,")
                         .replace("  %larger =",
                                  "%ones = \"tosa.const\"() <{values = dense<1.0> : "
                                  "tensor<2x3x3x4xf32>}> : () -> tensor<2x3x3x4xf32>\n%larger ="));
  EXPECT_EQ(rowsOf(run.figuresOf("%larger =", "decomposition").at(0), "A 2×2"),
            "w22 w20\nw02 w00\n");
}

TEST(Figures, AnOpSaysWhenThePipelineOrTheUserLeftItAlone) {
  EXPECT_THAT(
      wordsOf(
          FinishedEngine(example("decomposition"), "cse").figuresOf("%larger =", "decomposition")),
      Has("has no tosa-optional-decompositions"));
  FinishedEngine omitting(protocol::Run{{"<stdin>",
                                         example("decomposition"),
                                         *parsePipeline("tosa-optional-decompositions"),
                                         {},
                                         {},
                                         {{"TransposeConvStridedConverter"}}}});
  EXPECT_THAT(wordsOf(omitting.figuresOf("%larger =", "decomposition")), Has("switched off"));
}

TEST(Figures, EachPlaceOfASliceInItsPadIsDrawn) {
  FinishedEngine run(example("pad_folding_cases"));
  for (const auto& [function, first, second] : std::to_array<std::array<const char*, 3>>(
           {{"@in_data", "lies in the data", "take 2 from 1 of the source"},
            {"@in_low_padding", "lies in the low padding", "fill 2"},
            {"@in_high_padding", "lies in the high padding", "tensor.generate"},
            {"@across", "the data and the high", "pad by 1 and 2"},
            {"@dynamic", "The guard", "When the slice misses"},
            {"@rank_reducing", "drops dimension 0", "same elements"},
            {"@strided", "left alone", "stride"}}))
    EXPECT_THAT(wordsOf(run.figuresOf("%slice =", "pad-folding", function)),
                AllOf(Has(first), Has(second)));
  FinishedEngine unguarded(example("pad_folding_cases"), "swap-slice-of-pad{guard=false}");
  EXPECT_THAT(wordsOf(unguarded.figuresOf("%padded =", "pad-folding", "@dynamic")),
              AllOf(Has("no guard"), Has("take 0 from 3 of the source")));
}

TEST(Figures, LoopsOperandsAndBodyOfEachLoweredOpAreWritten) {
  FinishedEngine run(example("lowering_cases"), "tosa-to-linalg,canonicalize");
  for (const auto& [function, first, second] : std::to_array<std::array<const char*, 3>>(
           {{"@broadcast", "out[i, j] = a[i, 0] + b[0, j]", "broadcast along j"},
            {"@reduction", "for j < 4: reduces", "starting from 0"},
            {"@argmax", "? i32(j) : out0[i]", "also hold for a NaN"},
            {"@rescale", "b[j]", "apply_scale("},
            {"@resize", "%arg0[0, t", "(1 - t"},
            {"@gather", "%arg0[0, index(a[i, j]), k]", "broadcast along k"},
            {"@table", "%arg1[index(a[i, j]) + 128]", "parallel"},
            {"@reverse", "%arg0[i, 3 - j]", "parallel"},
            {"@tile", "= a[j, l]", "broadcast along i"},
            {"@fft", "cos(", "reduced along l, m"},
            {"@real_fft", "sin(", "for k < 3"}}))
    EXPECT_THAT(wordsOf(run.figuresOf("%y", "lowering", function)), AllOf(Has(first), Has(second)));
  EXPECT_EQ(formulaOf(run.figuresOf("%y", "lowering", "@broadcast").at(0), "out[2, 3]"),
            "out[2, 3] is made from a[2, 0], b[0, 3]");
}

TEST(Figures, EachTypeOfApproximationIsWrittenOut) {
  FinishedEngine run(example("approximation_cases"));
  for (const auto& [function, first, second] : std::to_array<std::array<const char*, 3>>(
           {{"@scalar", "one f32", "tanh(x) = "},
            {"@matrix", "each lane of a vector<2x3x4xf32>", "fma("},
            {"@scalable", "however many", "log(x) = "},
            {"@half", "widened to f32", "atan(x) = f16("},
            {"@eights", "left alone", "avx2"},
            {"@double", "left alone", "f64"}}))
    EXPECT_THAT(wordsOf(run.figuresOf("%y", "approximation", function)),
                AllOf(Has(first), Has(second)));
}

TEST(Stages, AFunctionCanBeLeftExact) {
  FinishedEngine run(example("approximation_cases"), "approximate-math{avx2 exact=atan,exp}");
  EXPECT_THAT(run.text(), AllOf(Has("math.atan %arg0 : f16"), Has("math.exp"), Not(Has("math.log")),
                                Not(Has("math.rsqrt"))));
  EXPECT_THAT(wordsOf(run.figuresOf("%y", "approximation", "@half")), Has("leave atan exact"));
  EXPECT_EQ(optPipelineOf(run.plan.sliced(1)),
            "builtin.module(test-math-polynomial-approximation{enable-avx2})");
  EXPECT_THAT(optCaveatOf(run.plan), Has("leaves no function exact"));
}

} // namespace passlens::test
