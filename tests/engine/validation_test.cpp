#include "tests/engine/finished_engine.h"
#include "tests/engine/single_op.h"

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

TEST(Validation, AFixGivesTheLargestValueThatFits) {
  QStringList fixes;
  for (const Finding& finding : FinishedEngine(example("validation"), "").findings())
    fixes += finding.fix.sentence;
  EXPECT_THAT(fixes, ElementsAre(Has("With KH 3, the largest dilation_y that fits is 2730."),
                                 "The largest kernel_y that fits is 8192.",
                                 "The largest stride_y that fits is 8192."));
}

TEST(Validation, WhatAFixAddsToTheTargetIsEnoughAndNoMore) {
  const TargetChoice bare{.profiles = QStringList{"pro_int"}, .extensions = QStringList()};
  for (const auto& [from, to, additions] : std::vector<std::tuple<QString, QString, QStringList>>{
           {"f32", "f16", {"pro_fp"}},
           {"i32", "i64", {"int64"}},
           {"bf16", "f8E5M2", {"pro_fp", "bf16", "fp8e5m2"}},
           {"i64", "f32", {}}}) {
    FinishedEngine run(
        SingleOp("cast", "", "const 1x" + from + (from[0] == 'i' ? ": 0" : ": 0.0"), "1x" + to)
            .source,
        "");
    const Report report = run.ask(protocol::AskReport{{}, bare});
    const Finding& finding = report.findings.last();
    EXPECT_EQ(finding.fix.additions, additions) << finding.message.toStdString();
    EXPECT_EQ(run.findings(withAdditions(bare, report.target, additions)).isEmpty(),
              !additions.isEmpty());
  }
}

TEST(Validation, ANoteSaysWhereMlirDecidesOtherwise) {
  const auto reportOn = [](const SingleOp& one, const TargetChoice& target = {}) {
    const Report report = FinishedEngine(one.source, "").ask(protocol::AskReport{{}, target});
    return QString::number(report.findings.size()) + ' ' + report.notes.value(0).message;
  };
  EXPECT_THAT(
      reportOn({"pad", "", "1x1x1x1xi8 | [0, 0, 0, 0, 0, 0, 0, 0] | const 1xi8: 0", "1x1x1x1xi8"}),
      AllOf(Has("0 MLIR 22's tosa-validate rejects"), Has("MAX_RANK")));
  EXPECT_THAT(reportOn({"tile", "", "2xi8 | [3]", "5xi8"}),
              Has("1 MLIR 22's tosa-validate accepts"));
  EXPECT_EQ(reportOn({"tile", "", "2xi8 | [3]", "6xi8"}), "0 ");
  // MLIR keeps 32 bits of a stride, and checks nothing at level none.
  const SingleOp pool("max_pool2d", "kernel = [1, 1], stride = [4294967297, 1], pad = [0, 0, 0, 0]",
                      "1x1x1x1xi8", "1x1x1x1xi8");
  for (const char* level : {"8k", "none"})
    EXPECT_THAT(reportOn(pool, {.level = level}), Has("1 MLIR 22's tosa-validate accepts"));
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
