#include "core/render/layout/repeats.h"
#include "tests/support/draw.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {

RC_GTEST_PROP(Repeats, AreEqualPartsThatDoNotOverlapAndCoverAPlantedOne, ()) {
  std::vector<size_t> items;
  const auto addNoise = [&] {
    for (int count = drawBetween(0, 60); count > 0; --count)
      items.push_back(drawBetween(0, 1));
  };
  addNoise();
  const int start = static_cast<int>(items.size());
  const int period = drawBetween(1, 9);
  const int count = drawBetween(12, 20);
  for (int place = 0; place < period * count; ++place)
    items.push_back(10 + (place % period));
  addNoise();

  std::vector<int> covers(items.size());
  bool isFound = false;
  for (const Repeat& repeat : repeatsIn(items, std::vector<int>(items.size() + 1))) {
    isFound |= repeat.start == start && repeat.period == period && repeat.count == count;
    for (int place = repeat.start; place < repeat.end(); ++place) {
      RC_ASSERT(++covers.at(place) == 1);
      RC_ASSERT(items[place] == items[repeat.start + ((place - repeat.start) % repeat.period)]);
    }
  }
  RC_ASSERT(isFound);
}

TEST(Repeats, StartWhereItCostsLeast) {
  std::vector<size_t> items(23);
  for (size_t place = 0; place < items.size(); ++place)
    items[place] = place % 5;
  std::vector<int> costs(24, 9);
  costs[2] = 1;
  const std::vector<Repeat> repeats = repeatsIn(items, costs);
  ASSERT_EQ(repeats.size(), 1U);
  EXPECT_EQ(std::tuple(repeats[0].start, repeats[0].period, repeats[0].count), std::tuple(2, 5, 4));
}

} // namespace passlens::test
