#pragma once

#include <QtGlobal>

#include <algorithm>
#include <climits>
#include <unistd.h>

namespace passlens {

struct Limits {
  /// For loading, and for each pass, question and execution.
  double seconds = 60;
  /// For an engine's own resident memory. Half of the machine's.
  qint64 megabytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2 >> 20;
  /// Whether executed code can only compute, allocate, start threads and print.
  bool isSandboxed = true;

  /// What an engine keeps of a run's steps.
  qint64 snapshotBytes() const { return std::min<qint64>(megabytes, INT_MAX) << 18; }

  /// For a timer.
  int milliseconds() const { return static_cast<int>(std::min<double>(seconds * 1000, INT_MAX)); }
};

} // namespace passlens
