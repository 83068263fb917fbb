#pragma once

#include "core/client/engine_limits.h"
#include "core/model/formats/reading.h"
#include "core/model/pipeline.h"
#include "core/model/target.h"

#include <variant>

namespace passlens::cli {

struct WindowRequest {
  /// Empty for the welcome page.
  QString file;
  /// Nothing if the user named none.
  std::optional<Pipeline> pipeline;
  TargetChoice target;
  Limits limits;
  LoadOptions loading;
};

/// Runs a subcommand and returns its exit code, or says how to open the window. There must be no
/// QCoreApplication yet.
std::variant<int, WindowRequest> runCommandLine(int argc, char** argv);

} // namespace passlens::cli
