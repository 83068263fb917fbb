#include "widgets/diff/aligned_diff.h"

#include "core/client/async.h"

#include <thread>

namespace passlens {
namespace {

int DiffRow::* lineOn(Side side) {
  return side == Side::Before ? &DiffRow::before : &DiffRow::after;
}

AlignedDiff::Half halfOf(const PagePtr& page, const std::vector<DiffRow>& rows, Side side,
                         const LoadedTextPtr& loaded) {
  const std::vector<std::string_view> lines = splitLines(viewOf(page->listing.text));
  QByteArray text;
  text.reserve(page->listing.text.size() + std::ssize(rows));
  size_t widest = 0;
  std::vector<int> rowOfLine;
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (const int line = rows[index].*lineOn(side)) {
      text += QByteArrayView(lines[line - 1]);
      rowOfLine.push_back(index + 1);
      widest = std::max(widest, lines[line - 1].size());
    }
    text += '\n';
  }
  loaded->fill(text);
  return {page, loaded, makeLarge<References>(page->references.spreadOut(rowOfLine)), rowOfLine,
          widest};
}

} // namespace

AlignedDiff::AlignedDiff(const PagePtr& beforePage, const PagePtr& afterPage,
                         const Both<LoadedTextPtr>& texts, Runs runs)
    : rows(diffPages(*beforePage, *afterPage, runs)), isDecorated(rows.size()) {
  const std::jthread otherHalf(
      [&] { before = halfOf(beforePage, rows, Side::Before, texts.before); });
  after = halfOf(afterPage, rows, Side::After, texts.after);
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (rows[index].kind == RowKind::Same)
      continue;
    if (index == 0 || rows[index - 1].kind == RowKind::Same)
      changeStarts.push_back(index + 1);
    linesAdded += rows[index].after > 0 ? 1 : 0;
    linesRemoved += rows[index].before > 0 ? 1 : 0;
  }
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
