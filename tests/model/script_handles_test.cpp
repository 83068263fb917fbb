#include "core/model/text/script_handles.h"
#include "tests/support/matchers.h"

namespace passlens::test {

TEST(ScriptHandles, AreFoundFromDefinitionsAndUsesInAnyLayout) {
  const std::string script = "transform.named_sequence @main(%root: !op) {\n"
                             "  %tile, %loops:2,\n"
                             "      %last =\n"
                             "    transform.tile %root : !op\n"
                             "  transform.use %loops#1, %last, %tile : !op\n"
                             "}\n";
  RewriteList list{.rewrites = {{.index = 1}, {.index = 2}}};
  list.rewrites[0].handles += {{"s", {1, 32}}, -1, {}, "the root"};
  for (int result = 0; result < 4; ++result) {
    list.rewrites[0].handles += {{"s", {4, 5}}, result, {}, QString("first %1").arg(result)};
    list.rewrites[1].handles += {{"s", {4, 5}}, result, {}, QString("second %1").arg(result)};
  }
  const auto textAt = [&](const char* place, int current = 1, const char* file = "s") {
    const auto held =
        handleAt(script, static_cast<int>(script.find(place)) + 1, file, list, {current});
    return !held ? "no value" : held->handle ? held->handle->text : "no handle";
  };
  EXPECT_EQ(textAt("%root :"), "the root");
  EXPECT_EQ(textAt("%tile,"), "first 0");
  EXPECT_EQ(textAt("%loops#1"), "first 2");
  EXPECT_EQ(textAt("%last,"), "first 3");
  EXPECT_EQ(textAt("%last =", 0), "first 3");
  EXPECT_EQ(textAt("%last =", 2), "second 3");
  EXPECT_EQ(textAt("%tile,", 1, "another"), "no handle");
  EXPECT_EQ(textAt("@main"), "no value");
}

} // namespace passlens::test
