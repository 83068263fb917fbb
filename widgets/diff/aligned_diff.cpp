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

} // namespace

AlignedDiff::AlignedDiff(const Both<PagePtr>& pages, const Both<LoadedTextPtr>& empty, Runs runs)
    : rows(diffPages(*pages.before, *pages.after, runs)),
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
    for (const DiffRow& row : rows) {
      if (const int line = row.*lineOn(side))
        text += QByteArrayView(own.lines[line - 1]);
      text += '\n';
    }
    empty[side]->fill(text);
    whole.references[side] = makeLarge<References>(own.page->references.spreadOut(own.rowOfLine));
  }
  return whole;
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
