#include "tests/engine/finished_engine.h"

namespace passlens::test {
namespace {

/// "line kind: message" for each finding.
QStringList findingsOn(const QByteArray& source, const TargetChoice& target = {}) {
  QStringList lines;
  for (const Finding& finding : FinishedEngine(source, "").findings(target))
    lines += QString("%1 %2: %3")
                 .arg(finding.subject.source.line)
                 .arg(nameOf(finding.kind), finding.message);
  return lines;
}

QByteArray absOn(const QByteArray& type) {
  return QByteArray("func.func @f(%x: T) {\n%0 = tosa.abs %x : (T) -> T\nreturn }")
      .replace("T", type);
}

} // namespace

TEST(Validation, EveryViolationOfAnOpIsReported) {
  EXPECT_THAT(findingsOn(example("validation")),
              ElementsAre("8 level: dilation_y * KH is 9000, over MAX_KERNEL 8192",
                          "13 level: kernel_y is 12000, over MAX_KERNEL 8192",
                          "13 level: stride_y is 12000, over MAX_STRIDE 8192"));
}

TEST(Validation, OneQuantityOnSeveralOperandsIsOneFinding) {
  EXPECT_THAT(findingsOn(absOn("tensor<1x1x1x1x1x1x1xf32>")),
              ElementsAre("2 level: rank is 7, over MAX_RANK 6"));
}

TEST(Validation, TensorsWithoutAKnownSizeAreFindings) {
  EXPECT_THAT(findingsOn(absOn("tensor<*xf32>")), ElementsAre(Has("unranked")));
  EXPECT_THAT(findingsOn(absOn("tensor<?xf32>")), ElementsAre(Has("dynamic dimension")));
  EXPECT_THAT(findingsOn(absOn("tensor<?xf32>"), {.level = "none"}), IsEmpty());
}

TEST(Validation, TheFilesTargetHoldsUntilTheUserChoosesAnother) {
  const QByteArray source =
      "module attributes {tosa.target_env = #tosa.target_env<specification_version = \"1.0\", "
      "level = none, profiles = [pro_int], extensions = [fft]>} {" +
      absOn("tensor<?xf32>") + '}';
  EXPECT_THAT(findingsOn(source), ElementsAre(AllOf(Has("2 profile"), Has("pro_fp"))));
  EXPECT_THAT(findingsOn(source, {"8k", QStringList{"pro_fp"}}), ElementsAre(Has("2 level")));
}

TEST(Validation, ExtensionsAndElementTypesAreProfileFindings) {
  EXPECT_THAT(findingsOn(absOn("tensor<2xbf16>")), IsEmpty());
  EXPECT_THAT(findingsOn(absOn("tensor<2xbf16>"), {.extensions = QStringList()}),
              ElementsAre(AllOf(Has("2 profile"), Has("[bf16]"))));
  EXPECT_THAT(findingsOn(absOn("tensor<2xf64>")), ElementsAre(AllOf(Has("2 profile"), Has("f64"))));
}

TEST(Validation, EachOperandThatMustBeConstantIsNamed) {
  const QByteArray source = R"(func.func @f(%x: tensor<2xi8>, %z: tensor<1xi8>) {
      %0 = tosa.negate %x, %z, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
      return })";
  EXPECT_THAT(findingsOn(source),
              ElementsAre(Has("2 constant: input1_zp"), Has("2 constant: output_zp")));
  EXPECT_THAT(findingsOn(source, {.extensions = QStringList{"dynamic"}}), IsEmpty());
}

TEST(Validation, MisusedVariablesAreFoundThoughTheFileDoesNotVerify) {
  EXPECT_THAT(
      findingsOn(R"(tosa.variable @v : tensor<2xf32>
      tosa.variable @v : tensor<2xf32>
      func.func @f(%x: tensor<1x1x1x1x1x1x1xf32>) {
        %0 = tosa.variable_read @w : tensor<2xf32>
        %1 = tosa.variable_read @v : tensor<3xf32>
        %2 = tosa.abs %x : (tensor<1x1x1x1x1x1x1xf32>) -> tensor<1x1x1x1x1x1x1xf32>
        return })"),
      ElementsAre("2 variable: variable @v is declared twice",
                  "4 variable: variable @w is not declared",
                  "5 variable: variable @v is declared as tensor<2xf32>, but read as tensor<3xf32>",
                  Has("6 level")));
}

} // namespace passlens::test
