#pragma once

#include <cstddef>
#include <vector>

namespace passlens {

/// A stretch of a sequence that consists of `count` equal parts.
struct Repeat {
  int start = 0;
  int period = 0;
  int count = 0;

  int end() const { return start + (period * count); }
};

/// Finds repeats that do not overlap, the longest first. Where a repeat could start at several
/// places, it starts at the one with the least `costs`, which has a number for each item.
std::vector<Repeat> repeatsIn(const std::vector<size_t>& items, const std::vector<int>& costs);

} // namespace passlens
