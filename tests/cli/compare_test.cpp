#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

namespace passlens::test {

namespace {

Outcome compared(const char* name, const QString& first, const QString& second) {
  return runPasslens({"compare", "-", "--json", "--against", first, "--pipeline", second},
                     example(name));
}

} // namespace

TEST(CompareCommand, APassThatOneLacksHasARowOfItsOwn) {
  const Outcome outcome =
      compared("decomposition", "cse,symbol-dce", "cse,tosa-optional-decompositions,symbol-dce");
  const auto pair = [](const QJsonValue& first, int second, bool isSame) {
    return QJsonObject{{"a", first}, {"b", second}, {"same", isSame}};
  };
  EXPECT_EQ(outcome.json("pairs"), (QJsonArray{pair(0, 0, true), pair(1, 1, true),
                                               pair({}, 2, false), pair(2, 3, false)}));
  EXPECT_EQ(outcome.json("first_difference"), 2);
  EXPECT_THAT(outcome.json("diff").toVariant().toStringList(),
              AllOf(Contains(AllOf(Has("-  "), Has("tosa.transpose_conv2d"))),
                    Contains(AllOf(Has("+  "), Has("tosa.conv2d"))),
                    Contains(AllOf(Not(Has("+  ")), Not(Has("-  ")), Has("tosa.clamp")))));
  EXPECT_TRUE(outcome.json("op_counts")
                  .toArray()
                  .contains(QJsonObject{{"op", "tosa.transpose_conv2d"}, {"a", 1}, {"b", 0}}));
  EXPECT_EQ(outcome.json("results")["verdict"], "agree");
  EXPECT_EQ(outcome.exitCode, 0);
}

TEST(CompareCommand, OtherOptionsMeetInOneRow) {
  const Outcome outcome =
      compared("decomposition", "tosa-attach-target{level=none}", "tosa-attach-target{level=8k}");
  EXPECT_EQ(outcome.json("pairs").toArray().size(), 2);
  EXPECT_EQ(outcome.json("first_difference"), 1);
  EXPECT_TRUE(compared("decomposition", "cse", "cse").json("first_difference").isNull());
}

TEST(CompareCommand, ResultsThatDifferAreExitCodeOne) {
  const Outcome outcome = compared("wrong_result", "cse", "default");
  EXPECT_EQ(outcome.json("results")["verdict"], "diverged");
  EXPECT_NE(outcome.json("results")["expected"], outcome.json("results")["observed"]);
  EXPECT_EQ(outcome.exitCode, 1);
}

TEST(CompareCommand, ACrashOnOneSideKeepsTheOther) {
  const Outcome outcome = compared("crash", "cse", "canonicalize");
  EXPECT_EQ(outcome.exitCode, 3);
  EXPECT_TRUE(outcome.json("results").isNull());
  EXPECT_THAT(outcome.out, AllOf(Has(R"("crashed")"), Has(R"("cse")")));
  EXPECT_EQ(compared("crash", "no-such-pass", "cse").exitCode, 2);
}

} // namespace passlens::test
