#include "core/engine/follow/op_matching.h"

#include "core/model/text/common_keys.h"

#include <deque>
#include <functional>
#include <unordered_map>

// Ops are matched in four rounds, from the surest to the least sure: equal text in the same order,
// which gives the anchors; equal text anywhere; equal names between two anchors; and last, the new
// ops between two anchors are ascribed to those that went there.

namespace passlens {
namespace {

using Indices = std::vector<int>;

class OpMatcher {
public:
  OpMatcher(const Sketch& before, const Sketch& after)
      : before_(before), after_(after), origins_(after.ops.size(), -1), isKept_(before.ops.size()) {
  }

  Indices match() {
    const auto byText = [](const Sketch::Op& op) { return op.hash; };
    forEachGap([&](const Indices& gone, const Indices& added) { align(gone, added, byText); });
    anchors_ = origins_;
    matchMoved();
    forEachGap([&](const Indices& gone, const Indices& added) { align(gone, added, nameKeyOf); });
    forEachGap([&](const Indices& gone, const Indices& added) { attribute(gone, added); });
    return origins_;
  }

private:
  void pair(int earlier, int later) {
    origins_[later] = earlier;
    isKept_[earlier] = true;
  }

  /// The ops without a match between each two anchors.
  void forEachGap(const std::function<void(const Indices&, const Indices&)>& visit) const {
    Indices added;
    int earlier = 0;
    for (size_t later = 0; later <= origins_.size(); ++later) {
      const int anchor = later == origins_.size() ? static_cast<int>(isKept_.size())
                         : anchors_.empty()       ? -1
                                                  : anchors_[later];
      if (anchor < 0 && origins_[later] < 0)
        added.push_back(static_cast<int>(later));
      if (anchor < 0)
        continue;
      Indices gone;
      for (; earlier < anchor; ++earlier)
        if (!isKept_[earlier])
          gone.push_back(earlier);
      if (!gone.empty() && !added.empty())
        visit(gone, added);
      added.clear();
    }
  }

  void align(const Indices& gone, const Indices& added, const auto& keyOf) {
    const auto keysOf = [&](const Sketch& sketch, const Indices& ops) {
      Keys keys;
      for (const int op : ops)
        keys.push_back(keyOf(sketch.ops[op]));
      return keys;
    };
    for (const Match& match : commonKeys(keysOf(before_, gone), keysOf(after_, added)))
      pair(gone[match.before], added[match.after]);
  }

  void matchMoved() {
    std::unordered_map<size_t, std::deque<int>> left;
    for (int op = 0; op < std::ssize(isKept_); ++op)
      if (!isKept_[op])
        left[before_.ops[op].hash].push_back(op);
    for (int op = 0; op < std::ssize(origins_); ++op) {
      if (std::deque<int>& same = left[after_.ops[op].hash]; origins_[op] < 0 && !same.empty()) {
        pair(same.front(), op);
        same.pop_front();
      }
    }
  }

  /// Those that compute something, and are not inside another of them.
  static Indices chiefsOf(const Sketch& sketch, const Indices& ops) {
    Indices chiefs;
    for (const int op : ops)
      if (!sketch.ops[op].operands.empty() &&
          (chiefs.empty() || sketch.ops[op].position.line > sketch.ops[chiefs.back()].lastLine))
        chiefs.push_back(op);
    return chiefs;
  }

  /// One op became all that is new, or each became one, with what leads up to it.
  void attribute(const Indices& gone, const Indices& added) {
    const Indices sources = chiefsOf(before_, gone);
    const Indices heirs = chiefsOf(after_, added);
    if (sources.empty() || (sources.size() > 1 && sources.size() != heirs.size()))
      return;
    for (size_t turn = 0; const int op : added) {
      if (turn + 1 < sources.size() &&
          after_.ops[op].position.line > after_.ops[heirs[turn]].lastLine)
        ++turn;
      origins_[op] = sources[turn];
    }
  }

  const Sketch& before_;
  const Sketch& after_;
  Indices origins_;
  /// The matches that are in order.
  Indices anchors_;
  std::vector<bool> isKept_;
};

} // namespace

size_t nameKeyOf(const Sketch::Op& op) {
  return std::hash<std::string>()(fullOpName(op.name));
}

std::vector<int> matchOps(const Sketch& before, const Sketch& after) {
  return OpMatcher(before, after).match();
}

} // namespace passlens
