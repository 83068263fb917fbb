#include "core/model/text/references.h"
#include "tests/support/matchers.h"

namespace passlens::test {
namespace {

constexpr std::string_view scopedText = R"(#map = affine_map<(d0) -> (d0)>
func.func @f(%x: index) {
  scf.for %i = %x to %x step %x {
    %0 = foo.use %i {map = #map, note = "%x"} // %x
  }
  scf.for %i = %x to %x step %x {
    %0 = func.call @g(%i) : (index) -> index
  }
  cf.br ^end
^end:
  return
}
func.func private @g(%x: index) -> index)";

/// The line that defines the name at the start of `snippet`.
int definingLineOf(std::string_view snippet) {
  const References references(scopedText);
  const Mention* name = references.at(static_cast<int>(scopedText.find(snippet)));
  const Mention* definition = name ? references.definitionOf(*name) : nullptr;
  return definition ? definition->line : 0;
}

} // namespace

TEST(References, ANameMeansTheDefinitionOfItsOwnScope) {
  EXPECT_EQ(definingLineOf("%i {"), 3);
  EXPECT_EQ(definingLineOf("%i) :"), 6);
  EXPECT_EQ(definingLineOf("%x step"), 2);
}

TEST(References, AliasesBlocksAndSymbolsResolveForwardToo) {
  EXPECT_EQ(definingLineOf("#map,"), 1);
  EXPECT_EQ(definingLineOf("^end\n"), 10);
  EXPECT_EQ(definingLineOf("@g(%i"), 13);
}

TEST(References, StringsAndCommentsHoldNoUses) {
  const References references(scopedText);
  EXPECT_EQ(references.usesOf(*references.at(scopedText.find("%x"))).size(), 6U);
}

TEST(References, ANumberedNameIsHiddenOnlyInsideItsRegion) {
  constexpr std::string_view text = R"(%1 = a.b {list = {x = 1}} : i32
%01 = a.b
%99999999999999999999 = a.b
a.b {
  %1 = a.b
  a.use %1
} {note = 1} : i32
a.use %1, %01, %99999999999999999999 {x = {}} : i32)";
  const References references(text);
  std::vector<int> lines;
  for (const int line : {6, 8})
    for (const Mention& use : references.onLine(line))
      lines.push_back(references.definitionOf(use)->line);
  EXPECT_EQ(lines, (std::vector{5, 1, 2, 3}));
}

TEST(References, ResultsMayStandOnLinesBeforeTheirOp) {
  constexpr std::string_view text = R"(%a, // the first
  %b:2,
  %c =
  a.b
%d,
  %e = a.b
a.use %a,
  %b#1, %c,
  %d, %e
%f = a.b)";
  const References references(text);
  std::vector<int> lines;
  for (const int line : {7, 8, 9})
    for (const Mention& use : references.onLine(line))
      if (use.kind == TokenKind::Value)
        lines.push_back(references.definitionOf(use)->line);
  EXPECT_EQ(lines, (std::vector{1, 2, 3, 5, 6}));
}

} // namespace passlens::test
