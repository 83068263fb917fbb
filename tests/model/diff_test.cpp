#include "core/model/text/diff.h"
#include "tests/support/matchers.h"

namespace passlens::test {
namespace {

/// An op on each line, with its id.
Listing listingWith(const QList<std::pair<int, QByteArray>>& lines) {
  Listing listing;
  for (const auto& [id, text] : lines) {
    listing.text += text + '\n';
    listing.ops += {.id = OpId{id}, .line = static_cast<int>(listing.ops.size()) + 1};
  }
  return listing;
}

std::vector<DiffRow> rowsOf(const Listing& before, const Listing& after) {
  return diffPages(Page(before), Page(after));
}

} // namespace

TEST(Diff, RenumberingIsNoChange) {
  EXPECT_THAT(rowsOf(listingWith({{1, "%0 = x.dead"}, {2, "%1 = x.a"}, {3, "%2 = x.b %1"}}),
                     listingWith({{2, "%0 = x.a"}, {3, "%1 = x.b %0"}})),
              ElementsAre(DiffRow{RowKind::Removed, 1, 0}, DiffRow{RowKind::Same, 2, 1},
                          DiffRow{RowKind::Same, 3, 2}));
}

TEST(Diff, UsingAnotherValueIsAChange) {
  const auto rows = rowsOf(listingWith({{1, "%0 = x.a"}, {2, "%1 = x.b"}, {3, "x.sub %0, %1"}}),
                           listingWith({{1, "%0 = x.a"}, {2, "%1 = x.b"}, {3, "x.sub %1, %0"}}));
  EXPECT_EQ(rows.back(), (DiffRow{RowKind::Changed, 3, 3}));
}

TEST(Diff, OfTwoEqualLinesTheOneThatWentIsRemoved) {
  EXPECT_THAT(
      rowsOf(listingWith({{1, "%0 = x.a"}, {2, "%1 = x.a"}}), listingWith({{2, "%0 = x.a"}})),
      ElementsAre(DiffRow{RowKind::Removed, 1, 0}, DiffRow{RowKind::Same, 2, 1}));
}

TEST(Diff, OnlyTheTokensThatDifferAreMarked) {
  const auto [gone, come] =
      differingTokens("%1 = x.a %0 : tensor<?xf32>", "%7 = x.a %5 : tensor<4xf32>");
  ASSERT_EQ(gone.size(), 1U);
  ASSERT_EQ(come.size(), 1U);
  EXPECT_EQ(gone[0].text, "tensor<?xf32>");
  EXPECT_EQ(come[0].text, "tensor<4xf32>");
  EXPECT_TRUE(differingTokens("%1 = x.a %0 : i32", "%1 = x.b %0 : i32").first.empty());
}

} // namespace passlens::test
