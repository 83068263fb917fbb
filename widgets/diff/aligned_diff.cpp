#include "widgets/diff/aligned_diff.h"

#include "core/client/async/background.h"

namespace passlens {
namespace {

int DiffRow::* lineOn(Side side) {
  return side == Side::Before ? &DiffRow::before : &DiffRow::after;
}

AlignedDiff::Half halfOf(const PagePtr& page, const std::vector<DiffRow>& rows, Side side) {
  AlignedDiff::Half half{page, splitLines(viewOf(page->listing.text))};
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (const int line = rows[index].*lineOn(side)) {
      half.rowOfLine.push_back(index + 1);
      half.widestLine = std::max(half.widestLine, half.lines[line - 1].size());
    }
  }
  return half;
}

/// Gives each line of a change a row of its own, with those before the step first.
std::vector<DiffRow> unified(const std::vector<DiffRow>& rows,
                             std::unordered_map<int, DiffRow>& pairs) {
  std::vector<DiffRow> spread;
  for (auto start = rows.begin(); start != rows.end();) {
    const auto end = std::ranges::find(start, rows.end(), RowKind::Same, &DiffRow::kind);
    for (const Side side : bothSides) {
      for (const DiffRow& row : std::span(start, end)) {
        if (row.*lineOn(side) == 0)
          continue;
        spread.push_back(side == Side::Before ? DiffRow{RowKind::Removed, row.before, 0}
                                              : DiffRow{RowKind::Added, 0, row.after});
        if (row.kind == RowKind::Changed)
          pairs[static_cast<int>(spread.size())] = row;
      }
    }
    if (start = end; start != rows.end())
      spread.push_back(*start++);
  }
  return spread;
}

} // namespace

AlignedDiff::AlignedDiff(const Both<PagePtr>& pages, const Both<LoadedTextPtr>& empty, Runs runs,
                         DiffMode wanted)
    : mode(wanted),
      rows(mode == DiffMode::Unified ? unified(diffPages(*pages.before, *pages.after, runs), pairs)
                                     : diffPages(*pages.before, *pages.after, runs)),
      before(halfOf(pages.before, rows, Side::Before)),
      after(halfOf(pages.after, rows, Side::After)) {
  // Longer pages take more than a frame to copy into an editor.
  constexpr qsizetype mostBytesAtOnce = 1 << 20;
  if (pages.before->listing.text.size() + pages.after->listing.text.size() <= mostBytesAtOnce) {
    texts = wholeTexts(empty);
  } else {
    texts = {empty, {}, std::vector<bool>(rows.size())};
    for (const Side side : bothSides)
      empty[side]->fill(QByteArray(std::ssize(rows), '\n'));
  }
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (rows[index].kind == RowKind::Same)
      continue;
    if (index == 0 || rows[index - 1].kind == RowKind::Same)
      changeStarts.push_back(index + 1);
    linesAdded += rows[index].after > 0 ? 1 : 0;
    linesRemoved += rows[index].before > 0 ? 1 : 0;
  }
}

DiffTexts AlignedDiff::wholeTexts(const Both<LoadedTextPtr>& empty) const {
  DiffTexts whole{empty, {}, std::vector<bool>(rows.size())};
  QByteArray text;
  for (const Side side : bothSides) {
    const Half& own = half(side);
    text.truncate(0);
    text.reserve(own.page->listing.text.size() + std::ssize(rows));
    // Where the text of the other side stands, names are looked for in as many spaces.
    std::vector<std::pair<qsizetype, size_t>> foreign;
    for (int row = 1; row <= std::ssize(rows); ++row) {
      const std::string_view line = textAt(side, row);
      if (sideShown(side, row) != side)
        foreign.emplace_back(text.size(), line.size());
      text += QByteArrayView(line);
      text += '\n';
    }
    empty[side]->fill(text);
    for (const auto& [start, length] : foreign)
      std::fill_n(text.begin() + start, length, ' ');
    whole.references[side] =
        foreign.empty() ? makeLarge<References>(own.page->references.spreadOut(own.rowOfLine))
                        : makeLarge<References>(viewOf(text));
  }
  return whole;
}

Side AlignedDiff::sideShown(Side editor, int row) const {
  return mode == DiffMode::Unified && lineAt(Side::After, row) == 0 ? Side::Before : editor;
}

std::string_view AlignedDiff::textAt(Side editor, int row) const {
  const Side side = sideShown(editor, row);
  return lineAt(side, row) > 0 ? half(side).lines[lineAt(side, row) - 1] : "";
}

int AlignedDiff::openingRow() const {
  for (int row = changeBeside(0, 1); row > 0 && row <= std::ssize(rows); ++row) {
    for (const Side side : bothSides) {
      const int line = rows[row - 1].kind == RowKind::Same ? 0 : lineAt(side, row);
      if (const ListedOp* op = line > 0 ? half(side).page->listing.opAt(line) : nullptr;
          op && op->line == line && !op->isConstant())
        return row;
    }
  }
  return changeBeside(0, 1);
}

std::vector<std::pair<int, int>> AlignedDiff::unchangedStretches() const {
  constexpr int context = 3;
  constexpr int fewestRows = 4;
  std::vector<std::pair<int, int>> stretches;
  const int count = changeStarts.empty() ? 0 : static_cast<int>(rows.size());
  // The first row carries the label of a stretch at the top.
  for (int row = 1, first = 2; row <= count + 1; ++row) {
    if (row <= count && rows[row - 1].kind == RowKind::Same)
      continue;
    if (const int last = row > count ? count : row - context - 1; last - first + 1 >= fewestRows)
      stretches.emplace_back(first, last);
    first = row + context + 1;
  }
  return stretches;
}

int AlignedDiff::lineAt(Side side, int row) const {
  return row < 1 || row > std::ssize(rows) ? 0 : rows[row - 1].*lineOn(side);
}

int AlignedDiff::rowOf(Side side, int line) const {
  return half(side).rowOfLine[line - 1];
}

int AlignedDiff::changeBeside(int row, int direction) const {
  if (changeStarts.empty())
    return 0;
  if (direction > 0) {
    const auto next = std::ranges::upper_bound(changeStarts, row);
    return next == changeStarts.end() ? changeStarts.front() : *next;
  }
  const auto here = std::ranges::lower_bound(changeStarts, row);
  return here == changeStarts.begin() ? changeStarts.back() : *std::prev(here);
}

} // namespace passlens
