#include "core/model/text/common_keys.h"

#include <dtl/dtl.hpp>

#include <unordered_set>

namespace passlens {

std::vector<Match> commonKeys(std::span<const size_t> before, std::span<const size_t> after) {
  constexpr size_t largestGapArea = 50'000'000;
  // Keys that only one side has are dropped first: after a lowering that is most of them.
  const auto shared = [](std::span<const size_t> side, std::span<const size_t> other) {
    const std::unordered_set<size_t> present(other.begin(), other.end());
    std::pair<Keys, std::vector<int>> kept;
    for (int index = 0; index < std::ssize(side); ++index) {
      if (present.contains(side[index])) {
        kept.first.push_back(side[index]);
        kept.second.push_back(index);
      }
    }
    return kept;
  };
  if (before.empty() || after.empty())
    return {};
  const auto [leftKeys, left] = shared(before, after);
  const auto [rightKeys, right] = shared(after, before);
  if (left.empty() || (left.size() * right.size() > largestGapArea && leftKeys != rightKeys))
    return {};
  dtl::Diff<size_t> script(leftKeys, rightKeys);
  script.compose();
  std::vector<Match> matches;
  size_t leftAt = 0;
  size_t rightAt = 0;
  for (const auto& [key, edit] : script.getSes().getSequence()) {
    if (edit.type == dtl::SES_COMMON)
      matches.push_back({left[leftAt], right[rightAt]});
    leftAt += edit.type == dtl::SES_ADD ? 0 : 1;
    rightAt += edit.type == dtl::SES_DELETE ? 0 : 1;
  }
  return matches;
}

} // namespace passlens
