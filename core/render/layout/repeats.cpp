#include "core/render/layout/repeats.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <queue>
#include <ranges>

// A run with period p covers two neighbouring multiples of p. So it is enough to measure, at each
// multiple, how far the sequence equals itself p later. That is n log n measurements in all.

namespace passlens {
namespace {

/// A shorter repeat is easier to read spread out.
constexpr int fewestItems = 12;

/// Items from `start` up to `end` that have a period. They may end in part of one.
struct Run {
  int start;
  int end;
  int period;

  int count() const { return (end - start) / period; }
  /// The run that saves most items comes first, which is that of the shortest period.
  bool operator<(const Run& other) const {
    return std::pair((count() - 1) * period, -start) <
           std::pair((other.count() - 1) * other.period, -other.start);
  }
  bool isWorthFolding() const { return count() >= 2 && count() * period >= fewestItems; }
};

/// Compares stretches in constant time, by a polynomial hash modulo a Mersenne prime.
class Stretches {
public:
  explicit Stretches(const std::vector<size_t>& items) {
    constexpr uint64_t base = 0x1f3d5b79a2c4e687;
    for (const size_t item : items) {
      prefixes_.push_back((times(prefixes_.back(), base) + (item % prime)) % prime);
      powers_.push_back(times(powers_.back(), base));
    }
  }

  /// Returns for how many items, up to `most`, the sequence reads the same from two places.
  int commonLength(int one, int other, int most, bool isBackwards) const {
    const auto areEqual = [&](int length) {
      const int shift = isBackwards ? length : 0;
      return hashOf(one - shift, length) == hashOf(other - shift, length);
    };
    if (most <= 0 || !areEqual(1))
      return 0;
    const auto lengths = std::views::iota(1, most + 1);
    return static_cast<int>(std::ranges::partition_point(lengths, areEqual) - lengths.begin());
  }

private:
  static constexpr uint64_t prime = (uint64_t{1} << 61) - 1;

  static uint64_t times(uint64_t one, uint64_t other) {
    return static_cast<uint64_t>(static_cast<__uint128_t>(one) * other % prime);
  }
  uint64_t hashOf(int start, int length) const {
    return (prefixes_[start + length] + prime - times(prefixes_[start], powers_[length])) % prime;
  }

  std::vector<uint64_t> prefixes_{0};
  std::vector<uint64_t> powers_{1};
};

std::priority_queue<Run> runsIn(const std::vector<size_t>& items) {
  const Stretches stretches(items);
  const int size = static_cast<int>(items.size());
  std::priority_queue<Run> runs;
  for (int period = 1; 2 * period <= size; ++period) {
    for (int at = 0, covered = 0; at + period < size; at += period) {
      if (at + period < covered || items[at] != items[at + period])
        continue;
      covered = at + period + stretches.commonLength(at, at + period, size - at - period, false);
      if (const Run run{at - stretches.commonLength(at, at + period, at, true), covered, period};
          run.isWorthFolding())
        runs.push(run);
    }
  }
  return runs;
}

} // namespace

std::vector<Repeat> repeatsIn(const std::vector<size_t>& items, const std::vector<int>& costs) {
  std::priority_queue<Run> runs = runsIn(items);
  std::vector<Repeat> repeats;
  // Maps the end of each repeat to its start.
  std::map<int, int> taken;
  while (!runs.empty()) {
    const Run run = runs.top();
    runs.pop();
    if (const auto other = taken.upper_bound(run.start);
        other != taken.end() && other->second < run.end) {
      for (const Run& rest :
           {Run{run.start, other->second, run.period}, Run{other->first, run.end, run.period}})
        if (rest.isWorthFolding())
          runs.push(rest);
      continue;
    }
    const auto starts = std::views::iota(run.start, run.end - (run.count() * run.period) + 1);
    const int start = std::ranges::min(starts, {}, [&](int place) { return costs[place]; });
    taken[repeats.emplace_back(Repeat{start, run.period, run.count()}).end()] = start;
  }
  return repeats;
}

} // namespace passlens
