#include "core/engine/sources/op_matching.h"

#include "core/model/text/common_keys.h"

#include <QHash>

#include <deque>
#include <functional>
#include <map>
#include <unordered_map>

// Ops are matched in rounds, from the surest to the least sure: equal text and location in the same
// order, which gives the anchors; the same anywhere; and equal names between two anchors. A new op
// then comes from the ops that had its location, or else from those that went between its anchors.

namespace passlens {
namespace {

using Indices = std::vector<int>;

/// Returns the one part of a location under which an op is looked up.
std::string_view mainPartOf(const LocationParts& location) {
  return !location.places.empty() ? location.places.front()
         : location.names.empty() ? ""
                                  : location.names.back();
}

bool mayBeSameLocation(const LocationParts& one, const LocationParts& other) {
  return one.telling().empty() || other.telling().empty() ||
         std::ranges::find_first_of(one.telling(), other.telling()) != one.telling().end();
}

size_t textKeyOf(const TextIr& ir, int op) {
  return qHash(QByteArrayView(mainPartOf(ir.locationOf(op))), ir.sketch.ops[op].hash);
}

class OpMatcher {
public:
  OpMatcher(const TextIr& before, const TextIr& after)
      : before_(before), after_(after), origins_(after.sketch.ops.size()),
        isKept_(before.sketch.ops.size()) {}

  std::vector<OpOrigin> match() {
    forEachGap([&](const Indices& gone, const Indices& added) { align(gone, added, textKeyOf); });
    for (const OpOrigin& origin : origins_)
      anchors_.push_back(origin.same);
    matchMoved();
    forEachGap([&](const Indices& gone, const Indices& added) {
      align(gone, added, [](const TextIr& ir, int op) { return nameKeyOf(ir.sketch.ops[op]); });
    });
    attributeByLocation();
    forEachGap([&](const Indices& gone, const Indices& added) { attribute(gone, added); });
    return std::move(origins_);
  }

private:
  void pair(int earlier, int later) {
    origins_[later].same = earlier;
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
      if (anchor < 0 && origins_[later].same < 0)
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
    const auto keysOf = [&](const TextIr& ir, const Indices& ops) {
      Keys keys;
      for (const int op : ops)
        keys.push_back(keyOf(ir, op));
      return keys;
    };
    for (const Match& match : commonKeys(keysOf(before_, gone), keysOf(after_, added)))
      if (mayBeSameLocation(before_.locationOf(gone[match.before]),
                            after_.locationOf(added[match.after])))
        pair(gone[match.before], added[match.after]);
  }

  void matchMoved() {
    std::unordered_map<size_t, std::deque<int>> left;
    for (int op = 0; op < std::ssize(isKept_); ++op)
      if (!isKept_[op])
        left[textKeyOf(before_, op)].push_back(op);
    for (int op = 0; op < std::ssize(origins_) && !left.empty(); ++op) {
      if (const auto same = left.find(textKeyOf(after_, op));
          origins_[op].same < 0 && same != left.end() && !same->second.empty()) {
        pair(same->second.front(), op);
        same->second.pop_front();
      }
    }
  }

  struct Place {
    Indices gone;
    Indices kept;
    Indices added;
  };

  void attributeByLocation() {
    std::map<std::string_view, Place> places;
    for (int op = 0; op < std::ssize(isKept_); ++op)
      if (const std::string_view part = mainPartOf(before_.locationOf(op)); !part.empty())
        (isKept_[op] ? places[part].kept : places[part].gone).push_back(op);
    for (int op = 0; op < std::ssize(origins_); ++op)
      for (const std::string_view part : after_.locationOf(op).telling())
        if (const auto place = places.find(part); place != places.end() && origins_[op].same < 0)
          place->second.added.push_back(op);
    for (const auto& [part, place] : places)
      for (size_t number = 0; number < place.added.size(); ++number)
        adopt(place, number);
  }

  /// The ops of one statement share a location. A new one comes from those that went, the nearest
  /// in order first, or else from one that stayed.
  void adopt(const Place& place, size_t number) {
    constexpr qsizetype reach = 8;
    OpOrigin& origin = origins_[place.added[number]];
    origin.isByLocation = true;
    const Indices& ops = place.gone.empty() ? place.kept : place.gone;
    const auto nearest =
        static_cast<qsizetype>(((2 * number) + 1) * ops.size() / (2 * place.added.size()));
    const bool isMainPart = mainPartOf(before_.locationOf(ops[0])) ==
                            mainPartOf(after_.locationOf(place.added[number]));
    origin.parents.insert(isMainPart ? origin.parents.begin() : origin.parents.end(), ops[nearest]);
    for (qsizetype other = std::max<qsizetype>(0, nearest - reach);
         other <= nearest + reach && other < std::ssize(place.gone); ++other)
      if (other != nearest)
        origin.parents.push_back(ops[other]);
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
    const Indices sources = representativesOf(before_.sketch, gone);
    const Indices derived = representativesOf(after_.sketch, added);
    if (sources.empty() || (sources.size() > 1 && sources.size() != derived.size()))
      return;
    for (size_t turn = 0; const int op : added) {
      if (turn + 1 < sources.size() &&
          after_.sketch.ops[op].position.line > after_.sketch.ops[derived[turn]].lastLine)
        ++turn;
      if (!origins_[op].isByLocation &&
          mayBeSameLocation(before_.locationOf(sources[turn]), after_.locationOf(op)))
        origins_[op].parents = {sources[turn]};
    }
  }

  const TextIr& before_;
  const TextIr& after_;
  std::vector<OpOrigin> origins_;
  /// The matches of the first round, which are in the same order in both sketches.
  Indices anchors_;
  std::vector<bool> isKept_;
};

} // namespace

size_t nameKeyOf(const Sketch::Op& op) {
  return std::hash<std::string>()(fullOpName(op.name));
}

std::vector<OpOrigin> matchOps(const TextIr& before, const TextIr& after) {
  return OpMatcher(before, after).match();
}

} // namespace passlens
