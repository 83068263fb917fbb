#pragma once

#include "core/model/side.h"
#include "core/model/text/diff.h"
#include "widgets/code/loaded_text.h"

namespace passlens {

/// The two texts of a diff, with one line for each row.
struct DiffTexts {
  Both<LoadedTextPtr> loaded;
  /// Null while the texts are blank but for the rows that have been on screen.
  Both<std::shared_ptr<const References>> references;
  /// Whether a row has been given its numbers and colours, which its texts keep.
  std::vector<bool> isDecorated;

  bool areWhole() const { return references.after != nullptr; }
};

/// A diff that is ready to be shown side by side.
struct AlignedDiff {
  struct Half {
    PagePtr page;
    std::vector<std::string_view> lines;
    std::vector<int> rowOfLine;
    size_t widestLine = 0;
  };

  /// It fills the two texts: with blank lines, if the pages are long.
  AlignedDiff(const Both<PagePtr>& pages, const Both<LoadedTextPtr>& empty, Runs runs);
  /// Fills two more.
  DiffTexts wholeTexts(const Both<LoadedTextPtr>& empty) const;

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
  /// For the window's thread alone.
  mutable DiffTexts texts;
};

using DiffPtr = std::shared_ptr<const AlignedDiff>;

} // namespace passlens
