#include "core/engine/sources/op_matching.h"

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

  /// Calls `visit` with the unmatched old and new ops between each pair of anchors.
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

  /// Returns the ops that have operands and are not nested in another such op.
  static Indices representativesOf(const Sketch& sketch, const Indices& ops) {
    Indices representatives;
    for (const int op : ops)
      if (!sketch.ops[op].operands.empty() &&
          (representatives.empty() ||
           sketch.ops[op].position.line > sketch.ops[representatives.back()].lastLine))
        representatives.push_back(op);
    return representatives;
  }

  /// Derives all new ops from a single removed op, or pairs the representatives in order.
  void attribute(const Indices& gone, const Indices& added) {
    const Indices sources = representativesOf(before_, gone);
    const Indices derived = representativesOf(after_, added);
    if (sources.empty() || (sources.size() > 1 && sources.size() != derived.size()))
      return;
    for (size_t turn = 0; const int op : added) {
      if (turn + 1 < sources.size() &&
          after_.ops[op].position.line > after_.ops[derived[turn]].lastLine)
        ++turn;
      origins_[op] = sources[turn];
    }
  }

  const Sketch& before_;
  const Sketch& after_;
  Indices origins_;
  /// The matches of the first round, which are in the same order in both sketches.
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
