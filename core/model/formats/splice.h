#pragma once

#include "core/model/formats/dumps.h"

namespace passlens {

struct Spliced {
  QByteArray text;
  /// These say where the dump's lines are in `text`, and how far they were indented.
  int firstLine = 1;
  int lineCount = 0;
  int indent = 0;
  /// Whether `text` consists of the dump alone.
  bool isDumpAlone = false;
};

/// A pass that runs on one function dumps only that function. This replaces the matching op in
/// `whole`, the IR as the log has shown it so far, with such a dump.
Spliced splice(const QByteArray& whole, const Dump& dump);

} // namespace passlens
