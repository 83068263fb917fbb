#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {

TEST(CheckCommand, AFindingHasItsPlaceAndNumbers) {
  const Outcome outcome = runPasslens({"check", "-", "--json"}, example("validation"));
  EXPECT_EQ(outcome.exitCode, 1);
  EXPECT_EQ(outcome.json("findings")[0].toObject(),
            (QJsonObject{{"kind", "level"},
                         {"op", "tosa.conv2d"},
                         {"line", 8},
                         {"column", 13},
                         {"message", "dilation_y * KH is 9000, over MAX_KERNEL 8192"},
                         {"cause", "a quantity over MAX_KERNEL"},
                         {"fix", "With KH 3, the largest dilation_y that fits is 2730. With "
                                 "dilation_y 3000, the largest KH that fits is 2."},
                         {"quantity", "dilation_y * KH"},
                         {"value", 9000},
                         {"limit", "MAX_KERNEL"},
                         {"maximum", 8192}}));
}

TEST(CheckCommand, TheLastLinesCountTheFindingsOfEachCause) {
  EXPECT_THAT(runPasslens({"check", "-"}, example("validation")).out,
              Has("    2  a quantity over MAX_KERNEL\n    1  a quantity over MAX_STRIDE\n"
                  "       The largest stride_y that fits is 8192.\n3 findings for"));
}

TEST(CheckCommand, ANoteIsNoFinding) {
  const QByteArray pad = R"(func.func @f(%x: tensor<1x1x1x1xi8>) {
    %p = tosa.const_shape {values = dense<0> : tensor<8xindex>} : () -> !tosa.shape<8>
    %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %0 = tosa.pad %x, %p, %z : (tensor<1x1x1x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x1x1x1xi8>
    return })";
  const Outcome outcome = runPasslens({"check", "-", "--json"}, pad);
  EXPECT_EQ(outcome.exitCode, 0);
  EXPECT_TRUE(outcome.json("findings").toArray().isEmpty());
  EXPECT_EQ(outcome.json("notes")[0]["line"], 4);
  EXPECT_THAT(runPasslens({"check", "-"}, pad).out,
              AllOf(Has(":4:10: note: tosa.pad: MLIR 22's tosa-validate"), Has("No findings")));
  const QJsonValue run = runPasslens({"check", "-", "--sarif"}, pad).json("runs")[0];
  EXPECT_TRUE(run["results"].toArray().isEmpty());
  EXPECT_EQ(run["invocations"][0]["toolExecutionNotifications"][0]["level"], "note");
}

TEST(CheckCommand, TheTargetComesFromTheOptions) {
  EXPECT_EQ(runPasslens({"check", "-", "--level", "none"}, example("validation")).exitCode, 0);
  const QJsonValue finding =
      runPasslens({"check", "-", "--json", "--profiles", "pro_int"}, example("lowering"))
          .json("findings")[0];
  EXPECT_EQ(finding["kind"], "profile");
  EXPECT_TRUE(finding["value"].isNull());
}

TEST(CheckCommand, AFileAsWindowsSavesItGivesTheCleanResult) {
  const Scratch scratch;
  const QString saved = scratch.write(
      "modèle 1.MLIR", "\xef\xbb\xbf" + knownCase("levels").trimmed().replace("\n", "\r\n"));
  const QJsonArray findings = runPasslens({"check", saved, "--json"}).json("findings").toArray();
  EXPECT_EQ(findings.size(), 20);
  EXPECT_EQ(findings,
            runPasslens({"check", "-", "--json"}, knownCase("levels")).json("findings").toArray());
}

TEST(CheckCommand, AFileCannotSteerTheTerminal) {
  EXPECT_THAT(runPasslens({"check", "-"}, "oops \033[2J").out,
              AllOf(Has("oops"), Not(Has("\033"))));
}

} // namespace passlens::test
