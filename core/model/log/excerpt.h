#pragma once

#include "core/model/common/ids.h"
#include "core/model/formats/text_ir.h"

#include <QByteArray>

#include <algorithm>
#include <vector>

namespace passlens {

/// Text that was put together from the lines of a log.
struct Excerpt {
  /// From `line` on, the lines are those from `logLine` on, indented further by `shift`.
  struct Run {
    int line = 1;
    int logLine = 1;
    int shift = 0;
  };

  QByteArray text;
  std::vector<Run> runs;
  /// These are set for a part of a module, which may use the module's aliases.
  SharedAliases aliases;

  TextIr read() const { return TextIr(text, aliases); }
  Position placeInLog(Position place) const {
    const Run& run = *std::prev(std::ranges::upper_bound(runs, place.line, {}, &Run::line));
    return {run.logLine + place.line - run.line, place.column - run.shift};
  }
};

} // namespace passlens
