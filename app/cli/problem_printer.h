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
  /// An empty name stands for the input.
  const std::vector<std::string_view>& linesOf(const QString& file);
  void printExcerpt(const std::vector<std::string_view>& lines, Position position);

  const FinishedRun& run_;
  Terminal terminal_;
  std::map<QString, std::pair<Source, std::vector<std::string_view>>> texts_;
};

} // namespace passlens::cli
