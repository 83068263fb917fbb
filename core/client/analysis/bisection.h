#pragma once

#include <QList>

#include <optional>
#include <set>

namespace passlens {

/// The state of a search between an index that is good and a later one that is bad.
struct Bisection {
  int good = 0;
  int bad = 0;
  /// If one index cannot be judged, that is mostly true of its neighbours too.
  int mostUnknown = 8;
  std::set<int> unknown;

  /// Returns the first of `wishes` that is open, or else one near the middle.
  std::optional<int> nextToTry(QList<int> wishes = {}) const {
    for (int distance = 0; distance <= mostUnknown; ++distance)
      wishes << ((good + bad) / 2) + distance << ((good + bad) / 2) - distance;
    for (const int index : wishes)
      if (good < index && index < bad && !unknown.contains(index) &&
          std::ssize(unknown) < mostUnknown)
        return index;
    return std::nullopt;
  }
  bool isSettled() const { return bad == good + 1; }
};

} // namespace passlens
