#pragma once

#include "core/model/common/side.h"
#include "core/model/text/diff.h"
#include "widgets/code/loaded_text.h"

#include <unordered_map>

namespace passlens {

/// The two texts of a diff, with one line for each row.
struct DiffTexts {
  Both<LoadedTextPtr> loaded;
  /// The references are null while the texts have only the rows that have been on screen.
  Both<std::shared_ptr<const References>> references;
  /// Tells for each row whether it has its line numbers and colours, which the texts keep.
  std::vector<bool> isDecorated;

  bool areWhole() const { return references.after != nullptr; }
};

/// A unified diff has the lines of both sides in the text of the side after.
enum class DiffMode { SideBySide, Unified };

/// A diff that is ready to be shown.
struct AlignedDiff {
  struct Half {
    PagePtr page;
    std::vector<std::string_view> lines;
    std::vector<int> rowOfLine;
    size_t widestLine = 0;
  };

  /// Fills the two `empty` texts. If the pages are long, they get only blank lines.
  AlignedDiff(const Both<PagePtr>& pages, const Both<LoadedTextPtr>& empty, Runs runs,
              DiffMode wanted);
  /// Fills another pair of empty texts with the whole pages.
  DiffTexts wholeTexts(const Both<LoadedTextPtr>& empty) const;

  const Half& half(Side side) const { return side == Side::Before ? before : after; }
  /// Rows count from 1, as the editors' lines do. A blank half of a row has line 0.
  int lineAt(Side side, int row) const;
  int rowOf(Side side, int line) const;
  /// Returns the first row of the next (+1) or previous (-1) change, wrapping around; 0 if none.
  int changeBeside(int row, int direction) const;

  /// Returns the first changed row that starts an op other than a constant, or else the first
  /// change.
  int openingRow() const;
  /// Returns the side whose line an editor shows on a row.
  Side sideShown(Side editor, int row) const;
  std::string_view textAt(Side editor, int row) const;
  /// Returns the stretches of rows that are far from any change.
  std::vector<std::pair<int, int>> unchangedStretches() const;

  DiffMode mode;
  /// Maps each half of a changed row of a unified diff to the whole row.
  std::unordered_map<int, DiffRow> pairs;
  std::vector<DiffRow> rows;
  Half before;
  Half after;
  std::vector<int> changeStarts;
  int linesAdded = 0;
  int linesRemoved = 0;
  /// Only the window's thread may use the texts.
  mutable DiffTexts texts;
};

using DiffPtr = std::shared_ptr<const AlignedDiff>;

} // namespace passlens
