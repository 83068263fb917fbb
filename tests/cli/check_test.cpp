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
                         {"quantity", "dilation_y * KH"},
                         {"value", 9000},
                         {"limit", "MAX_KERNEL"},
                         {"maximum", 8192}}));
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
