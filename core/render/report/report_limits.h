#pragma once

#include <QtGlobal>

#include <algorithm>

/// These limits keep a report small enough to attach and quick to open. Sizes are HTML characters.
namespace passlens::reportLimit {

inline constexpr qsizetype steps = 1000;
inline constexpr qsizetype allCode = 6'000'000;
inline constexpr qsizetype allGraphs = 3'000'000;
inline constexpr qsizetype allMessages = 1'000'000;
inline constexpr qsizetype onePane = 1'500'000;
inline constexpr qsizetype oneLine = 2000;
inline constexpr qsizetype frames = 40;

} // namespace passlens::reportLimit

namespace passlens {

/// Divides a size into shares. What one consumer leaves unused goes to those after it.
struct Budget {
  qsizetype left = 0;
  qsizetype shares = 0;

  qsizetype offer(qsizetype share) const {
    return std::clamp<qsizetype>(left * share / shares, 0, reportLimit::onePane);
  }
  void spend(qsizetype share, qsizetype size) {
    shares -= share;
    left -= size;
  }
};

} // namespace passlens
