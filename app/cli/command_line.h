#pragma once

#include "core/client/engine_limits.h"
#include "core/client/workspace.h"
#include "core/model/formats/reading.h"
#include "core/model/pipeline.h"
#include "core/model/target.h"

#include <map>
#include <variant>

namespace CLI {
class App;
} // namespace CLI

namespace passlens::cli {

struct Action;
struct Request;

struct WindowRequest {
  /// Empty for the welcome page.
  QString file;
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
