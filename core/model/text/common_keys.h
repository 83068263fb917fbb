#pragma once

#include <span>
#include <vector>

namespace passlens {

using Keys = std::vector<size_t>;

/// A pair of matching indices, from 0, into two sequences.
struct Match {
  int before;
  int after;
};

/// Returns a longest common subsequence, or nothing if finding it could take seconds.
std::vector<Match> commonKeys(std::span<const size_t> before, std::span<const size_t> after);

} // namespace passlens
