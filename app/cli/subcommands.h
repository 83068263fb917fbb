#pragma once

#include <CLI/CLI.hpp>

#include <functional>

namespace passlens::cli {

/// What a subcommand does once its options are parsed.
struct Action {
  /// Returns the exit code.
  std::function<int()> run;
  std::function<bool()> needsFonts = [] { return false; };
};

// Each function declares its subcommand's options on `command`.
Action declareStep(CLI::App& command);
Action declareCheck(CLI::App& command);
Action declareExport(CLI::App& command);
Action declareTrace(CLI::App& command);
Action declareRun(CLI::App& command);
Action declareBlame(CLI::App& command);
Action declareCompare(CLI::App& command);
Action declareProfile(CLI::App& command);
Action declareRewrites(CLI::App& command);
Action declareReduce(CLI::App& command);
Action declareRecord(CLI::App& command);
Action declareSave(CLI::App& command);
Action declareExplain(CLI::App& command);
Action declareAccuracy(CLI::App& command);

} // namespace passlens::cli
