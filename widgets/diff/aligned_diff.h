#pragma once

#include "core/model/side.h"
#include "core/model/text/diff.h"
#include "widgets/code/loaded_text.h"

namespace passlens {

/// A diff as two texts with one line for each row, ready to be shown side by side.
struct AlignedDiff {
  struct Half {
    PagePtr page;
    LoadedTextPtr text;
    std::shared_ptr<const References> references;
    std::vector<int> rowOfLine;
    size_t widestLine = 0;
  };

  /// It fills the two texts.
  AlignedDiff(const PagePtr& beforePage, const PagePtr& afterPage, const Both<LoadedTextPtr>& texts,
              Runs runs);

  const Half& half(Side side) const { return side == Side::Before ? before : after; }
  /// Rows count from 1, as the editors' lines do. A blank half of a row has line 0.
  int lineAt(Side side, int row) const;
  int rowOf(Side side, int line) const;
  /// The first row of the next (+1) or previous (-1) run of changes, around the end; or 0.
  int changeBeside(int row, int direction) const;

  std::vector<DiffRow> rows;
  Half before;
  Half after;
  std::vector<int> changeStarts;
  int linesAdded = 0;
  int linesRemoved = 0;
  /// Whether a row has been given its numbers and colours, which its texts keep.
  mutable std::vector<bool> isDecorated;
};

using DiffPtr = std::shared_ptr<const AlignedDiff>;

} // namespace passlens
