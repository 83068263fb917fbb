#pragma once

#include "app/cli/finished_run.h"
#include "app/cli/terminal.h"
#include "core/model/run/problem.h"

namespace passlens::cli {

/// Prints problems as a compiler does: place, message, source line and caret.
class ProblemPrinter {
public:
  ProblemPrinter(const FinishedRun& run, FILE* stream);

  void print(const Problem& problem);
  /// Prints each step's output and diagnostics, and a crash's backtrace.
  void printMessagesOfSteps();

private:
  void printExcerpt(Position position);

  const FinishedRun& run_;
  Terminal terminal_;
  std::optional<std::vector<std::string_view>> lines_;
};

} // namespace passlens::cli
