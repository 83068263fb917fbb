#pragma once

#include "app/cli/finished_run.h"
#include "core/client/run/executor.h"
#include "core/model/execution/verdict.h"
#include "core/model/tensor/comparison.h"

#include <QJsonObject>
#include <QJsonValue>

namespace passlens::cli {

/// The options shared by the subcommands that execute IR.
struct RunRequest : Request {
  std::string entry;
  std::vector<std::string> inputs;
  std::vector<std::string> expected;
  std::string preset;
  std::optional<quint64> seed;
  Tolerance tolerance;
  std::optional<std::string> test;

  void declareWithInputs(CLI::App& command);
  void declareTolerance(CLI::App& command);
  void declareTest(CLI::App& command);
  /// Builds the setup from the options, and reads the input files.
  Result<RunSetup> setup() const;
};

/// A run that is over, and the means to execute its steps.
struct ReadyRun {
  FinishedRun run;
  RunSetup setup;
  std::shared_ptr<Executor> executor;
};

/// Runs the passes while the first execution's engine starts, and prints their messages.
Result<ReadyRun> prepareToExecute(const RunRequest& request);

} // namespace passlens::cli
