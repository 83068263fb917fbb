#pragma once

#include "core/model/formats/dumps.h"

namespace passlens {

/// One step of the timeline that is reconstructed from a log.
struct LogStep {
  PassSpec pass;
  /// The dump is null if the log lacks this step's IR. The step then repeats the one before.
  const Dump* dump = nullptr;
  bool hasFailed = false;
  QString printed;
  QList<Diagnostic> diagnostics;
};

/// Turns a log into steps. Step 0 is the first dump that has IR; without one there are no steps.
std::vector<LogStep> stepsOf(const Log& log);

} // namespace passlens
