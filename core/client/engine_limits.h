#pragma once

#include <QtGlobal>

#include <unistd.h>

namespace passlens {

struct Limits {
  /// For loading, for each pass, and for each question.
  double seconds = 60;
  /// For an engine's own resident memory. Half of the machine's.
  qint64 megabytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2 >> 20;
};

} // namespace passlens
