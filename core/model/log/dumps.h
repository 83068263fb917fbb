#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/formats/symbol_outline.h"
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
  /// The header is Passlens's own, above a whole file of a folder.
  bool isOfFile = false;
  PassSpec pass;
  /// With `--mlir-print-ir-module-scope`, these name the op that the pass ran on.
  QString anchor;
  QString symbol;
};

std::optional<DumpHeader> dumpHeaderOf(std::string_view line);

/// A folder is read as one log. These lines start a file and a compilation in it.
QByteArray headerOfFile(const QString& name);
inline constexpr std::string_view compilationMark = "// Compilation: ";

struct Dump {
  DumpHeader header;
  std::string_view ir;
  /// The line of the log on which the IR starts.
  int line = 0;
  /// Counts the braces that are left open by a truncated dump.
  int openBraces = 0;
  /// The program's other output since the previous dump.
  std::string_view output;
  /// The dumped op, without its aliases.
  OutlinedOp op;
  bool hasAliases = false;
  /// MLIR leaves two blank lines after the top op, and one after a nested op.
  int blankLinesAfter = 0;

  bool isModule() const { return op.name == "builtin.module"; }
  /// Whether this is known to be all of the IR.
  bool isTopLevel() const {
    return hasAliases || header.isOfFile ||
           (isModule() && (blankLinesAfter == 2 || !header.anchor.isEmpty()));
  }
  /// Returns the IR, with the braces that a truncated dump lacks.
  QByteArray text() const;
};

/// Returns the scope that a header names, and the names of the ops around it, if the dump has one
/// such op. `scope` and `nesting` are all that is set.
PassSpec anchorOf(const Dump& dump);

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
