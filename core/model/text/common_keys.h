#pragma once

#include <span>
#include <vector>

namespace passlens {

using Keys = std::vector<size_t>;

/// Two indices, from 0, that belong together.
struct Match {
  int before;
  int after;
};

/// A longest common subsequence; or nothing, where finding it could take seconds.
std::vector<Match> commonKeys(std::span<const size_t> before, std::span<const size_t> after);

} // namespace passlens
