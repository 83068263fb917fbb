#include "core/model/codegen/timing.h"
#include "tests/support/matchers.h"

#include <random>

namespace passlens::test {
namespace {

/// Times with noise that only adds, and with a busy spell that hits both sides of some rounds.
std::pair<Timing, Timing> timesInTurn(std::mt19937& random, int runs, double gain) {
  std::exponential_distribution noise(10.0);
  std::pair<Timing, Timing> sides{{.codeHash = 1}, {.codeHash = 2}};
  for (int run = 0; run < runs; ++run) {
    const double spell = run % 10 < 3 ? 2 : 1;
    sides.first.milliseconds += gain * spell * (1 + noise(random));
    sides.second.milliseconds += spell * (1 + noise(random));
  }
  return sides;
}

} // namespace

TEST(Timing, HasAMedianAndAnInterquartileSpread) {
  const Timing timing{.milliseconds = {11, 1000, 10, 9, 8}};
  EXPECT_EQ(timing.median(), 10);
  EXPECT_EQ(timing.spread(), 0.2);
  EXPECT_EQ(timing.description(), "10.0 ms (median of 5 runs, spread 20%)");
  EXPECT_EQ(Timing{.milliseconds = {1500}}.description(), "1.50 s (1 run, too few for a spread)");
  EXPECT_EQ(preciseDuration(0.9999), "1.00 ms");
  EXPECT_EQ(preciseDuration(0.000012), "12.0 ns");
}

TEST(Timing, NoiseIsNoDifferenceAndARealGainIsSeenThroughIt) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (const int runs : {5, 21, 200}) {
    int falseAlarms = 0;
    int found = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const auto [first, second] = timesInTurn(random, runs, 1);
      falseAlarms += speedOf(first, second) != Speed::Same ? 1 : 0;
      const auto [slow, fast] = timesInTurn(random, runs, 2);
      found += speedOf(slow, fast) == Speed::Faster && speedOf(fast, slow) == Speed::Slower ? 1 : 0;
    }
    EXPECT_LE(falseAlarms, 4) << runs;
    EXPECT_GE(found, 196) << runs;
  }
}

TEST(Timing, ASteadyButSmallDifferenceAndEqualCodeAreNone) {
  const auto steady = [](double time, quint64 code, int runs = 50) {
    return Timing{.milliseconds = QList<double>(runs, time), .codeHash = code};
  };
  EXPECT_EQ(speedTextOf(steady(1.03, 1), steady(1, 2)), "no difference, within the noise");
  EXPECT_EQ(speedTextOf(steady(1.2, 1), steady(1, 2)), "1.20 times as fast");
  EXPECT_EQ(speedTextOf(steady(1, 1), steady(8, 2)), "8.0 times as slow");
  EXPECT_EQ(speedOf(steady(2, 1), steady(1, 1)), Speed::Same);
  EXPECT_EQ(speedOf(steady(2, 1, 2), steady(1, 2, 2)), Speed::Unknown);
  EXPECT_EQ(speedOf({}, steady(1, 0)), Speed::Unknown);
}

} // namespace passlens::test
