#pragma once

#include "core/model/formats/dumps.h"

namespace passlens {

struct Spliced {
  QByteArray text;
  /// Where the dump's lines are in it, and how far they were indented.
  int firstLine = 1;
  int lineCount = 0;
  int indent = 0;
  /// Whether the dump alone made it.
  bool isDumpAlone = false;
};

/// A pass that runs on one function dumps only that. This puts such a dump in the place of the op
/// that it is in `whole`, the IR as the log has shown it so far.
Spliced splice(const QByteArray& whole, const Dump& dump);

} // namespace passlens
