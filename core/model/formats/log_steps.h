#pragma once

#include "core/model/formats/dumps.h"

namespace passlens {

/// A step of the timeline that a log tells of.
struct LogStep {
  PassSpec pass;
  /// Null if the log lacks this step's IR, so that it repeats the step before.
  const Dump* dump = nullptr;
  bool hasFailed = false;
  QString printed;
  QList<Diagnostic> diagnostics;
};

/// Step 0 is the first dump that has IR. Nothing if none has.
std::vector<LogStep> stepsOf(const Log& log);

} // namespace passlens
