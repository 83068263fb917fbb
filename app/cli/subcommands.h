#pragma once

#include <CLI/CLI.hpp>

#include <functional>

namespace passlens::cli {

/// Runs a subcommand once its options are parsed, and returns the exit code.
using Action = std::function<int()>;

// Each declares its options on `command`.
Action declareStep(CLI::App& command);
Action declareCheck(CLI::App& command);
Action declareExport(CLI::App& command);

} // namespace passlens::cli
