#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/pipeline/pipeline.h"

#include <functional>
#include <optional>
#include <string_view>

// This file parses the output of `--mlir-print-ir-after-all` and similar flags: dumps of IR, each
// under a header, with whatever else the program printed between them.

namespace passlens {

struct DumpHeader {
  bool isBefore = false;
  bool hasFailed = false;
  PassSpec pass;
  /// The symbol that the pass ran on, if the header names one.
  QString symbol;
};

std::optional<DumpHeader> dumpHeaderOf(std::string_view line);

struct Dump {
  DumpHeader header;
  std::string_view ir;
  /// The line of the log on which the IR starts.
  int line = 0;
  /// Counts the braces that are left open by a truncated dump.
  int openBraces = 0;
  /// The program's other output since the previous dump.
  std::string_view output;
};

struct Log {
  std::vector<Dump> dumps;
  std::string_view lastOutput;
};

/// Indexes a log, stopping one dump past the limit. The result points into `text`. `nowAndThen` is
/// called every few megabytes.
Log readLog(std::string_view text, const std::function<void()>& nowAndThen = {});

/// Removes lines like "file:3:8: error: message", with their excerpts, from a program's output.
/// Only diagnostics about `fileName` get a source position.
QList<Diagnostic> takeDiagnostics(QString& output, const QString& fileName);

} // namespace passlens
