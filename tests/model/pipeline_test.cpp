#include "core/model/pipeline/opt_spelling.h"
#include "core/model/run/step.h"
#include "tests/support/matchers.h"

namespace passlens::test {

TEST(Pipeline, NestedPassesAreOneStepEach) {
  const auto pipeline = parsePipeline("builtin.module( func.func(a, b{x=1 y={p,q}}), c )");
  ASSERT_TRUE(pipeline);
  EXPECT_FALSE(pipeline->nestAsNeeded);
  EXPECT_THAT(pipeline->passes,
              ElementsAre(PassSpec{"a", "", {"func.func"}},
                          PassSpec{"b", "x=1 y={p,q}", {"func.func"}}, PassSpec{"c"}));
}

TEST(Pipeline, ABareListIsNestedAsNeeded) {
  EXPECT_TRUE(parsePipeline("cse,func.func(a)")->nestAsNeeded);
  EXPECT_EQ(parsePipeline(" to-llvm ")->preset, "to-llvm");
}

TEST(Pipeline, AnErrorNamesItsPlace) {
  EXPECT_EQ(parsePipeline("cse,,a").error().message,
            "expected the name of a pass at character 5 of the pipeline");
  EXPECT_THAT(parsePipeline("func.func(cse").error().message, Has("expected ',' or ')'"));
  EXPECT_THAT(parsePipeline("cse{a=1").error().message, Has("expected '}'"));
  EXPECT_THAT(parsePipeline(QString("a(").repeated(100'000)).error().message, Has("64 deep"));
}

TEST(Pipeline, OwnPassesAreReadAndWrittenAsMlirOptSpellsThem) {
  const QString text =
      "builtin.module(func.func(test-linalg-transform-patterns{test-swap-subtensor-padtensor}),"
      "test-math-polynomial-approximation{enable-avx2})";
  const QList<PassSpec> passes = parsePipeline(text)->passes;
  EXPECT_THAT(passes, ElementsAre(PassSpec{"swap-slice-of-pad", "", {"func.func"}},
                                  PassSpec{"approximate-math", "avx2"}));
  EXPECT_EQ(optPipelineOf(passes), text);
  EXPECT_THAT(optCaveatOf({{"swap-slice-of-pad", "guard=false"}}), Has("guard"));
}

TEST(Pipeline, OneOptionChangesAndTheOthersStay) {
  EXPECT_EQ(optionValue("a b={1 2}", "a"), "true");
  EXPECT_EQ(withOption("a=1 b={1 2}", "a", "x y"), "b={1 2} a={x y}");
  EXPECT_EQ(withOption("a=1 b=2", "b", ""), "a=1");
}

TEST(Pipeline, AStepIsFoundByIndexPassOrStage) {
  const Plan plan{
      inputPass(), {"cse", "", {}, "one"}, {"inline", "", {}, "one"}, {"cse", "", {}, "two"}};
  EXPECT_EQ(findStep(plan, "2")->value, 2);
  EXPECT_EQ(findStep(plan, "cse")->value, 1);
  EXPECT_EQ(findStep(plan, "one")->value, 2);
  EXPECT_EQ(findStep(plan, "last")->value, 3);
  EXPECT_THAT(findStep(plan, "4").error().message, Has("0 to 3"));
  EXPECT_FALSE(findStep(plan, ""));
}

} // namespace passlens::test
