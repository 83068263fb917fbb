#pragma once

#include "core/model/diagnostic.h"
#include "core/model/pipeline.h"

#include <functional>
#include <optional>
#include <string_view>

// The text of `--mlir-print-ir-after-all` and its kind: dumps of IR, each under a header, with
// whatever else the program printed between them.

namespace passlens {

struct DumpHeader {
  bool isBefore = false;
  bool hasFailed = false;
  PassSpec pass;
  /// What the pass ran on, if the header says.
  QString symbol;
};

std::optional<DumpHeader> dumpHeaderOf(std::string_view line);

struct Dump {
  DumpHeader header;
  std::string_view ir;
  /// Of its IR, in the log.
  int line = 0;
  /// The braces that are still open, if it was cut short.
  int openBraces = 0;
  /// The other output since the dump before.
  std::string_view output;
};

struct Log {
  std::vector<Dump> dumps;
  std::string_view lastOutput;
};

/// An index, which points into the text. It ends one dump past the limit. `nowAndThen` is called
/// every few megabytes.
Log readLog(std::string_view text, const std::function<void()>& nowAndThen = {});

/// Takes the lines like "file:3:8: error: message" out of a program's output, with their excerpts.
/// Only those about `fileName` keep their place.
QList<Diagnostic> takeDiagnostics(QString& output, const QString& fileName);

} // namespace passlens
