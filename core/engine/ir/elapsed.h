#pragma once

#include <QElapsedTimer>

namespace passlens {

/// Keeps the fraction of a millisecond, which `QElapsedTimer::elapsed` drops.
inline double elapsedMilliseconds(const QElapsedTimer& timer) {
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

} // namespace passlens
