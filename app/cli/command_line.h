#pragma once

#include "core/client/files/workspace.h"
#include "core/client/process/engine_limits.h"
#include "core/model/pipeline/pipeline.h"
#include "core/model/run/input_info.h"
#include "core/model/tosa/target.h"

#include <map>
#include <variant>

namespace CLI {
class App;
} // namespace CLI

namespace passlens::cli {

struct Action;
struct Request;

struct WindowRequest {
  /// Each gets a tab.
  QStringList files;
  GivenOptions options;
  Limits limits;
};

/// Declares every subcommand and option, for parsing and for the man page and the completions.
/// `window` takes the options that come without a subcommand.
std::map<const CLI::App*, Action> declareCommandLine(CLI::App& program, Request& window);

/// Runs a subcommand and returns its exit code, or says how to open the window. There must be no
/// QCoreApplication yet.
std::variant<int, WindowRequest> runCommandLine(int argc, char** argv);

} // namespace passlens::cli
