#pragma once

#include "core/os/system.h"

#include <algorithm>
#include <climits>

namespace passlens {

struct Limits {
  /// The time limit applies to loading, and to each pass, question and execution.
  double seconds = 60;
  /// Limits an engine's own resident memory. The default is half of the physical memory.
  qint64 megabytes = os::physicalMegabytes() / 2;
  /// If true, executed code can only compute, allocate, start threads and print.
  bool isSandboxed = true;

  /// Returns how many bytes an engine may spend on snapshots of a run's steps.
  qint64 snapshotBytes() const { return std::min<qint64>(megabytes, INT_MAX) << 18; }

  /// Returns the time limit, clamped to what a QTimer takes.
  int milliseconds() const { return static_cast<int>(std::min<double>(seconds * 1000, INT_MAX)); }
  bool operator==(const Limits&) const = default;
};

} // namespace passlens
