#include "widgets/diff/diff_edit.h"

#include "widgets/style/theme.h"

namespace passlens {

DiffEdit::DiffEdit(const QString& accessibleName) : CodeEdit(accessibleName) {
  setReadOnly(true);
  setFolding(NoFoldStyle, FoldMargin);
  setMarginType(NumberMargin, TextMarginRightJustified);
  setMarginType(SignMargin, SymbolMarginDefaultBackgroundColor);
  setMarginWidth(SignMargin, 6);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setScrollWidthTracking(false);
  // A side must be able to follow the other before its last rows are wrapped and padded.
  SendScintilla(SCI_SETENDATLASTLINE, 0UL);
  // QScintilla counts the characters before each change that it hears of.
  SendScintilla(SCI_SETMODEVENTMASK, 0UL);
  SendScintilla(SCI_SETIDLESTYLING, SC_IDLESTYLING_NONE);
  DiffEdit::restyle();
}

void DiffEdit::restyle() {
  CodeEdit::restyle();
  // A tint over the row would muddy its red or green.
  markerDefine(FullRectangle, SelectedLine);
  setMarkerBackgroundColor(theme().accent, SelectedLine);
}

void DiffEdit::styleUpTo(int end) {
  SendScintilla(SCI_STARTSTYLING, end);
}

DiffEdit::ScrollPlace DiffEdit::scrollPlace() const {
  const long row = SendScintilla(SCI_DOCLINEFROMVISIBLE, firstVisibleLine());
  return {SendScintilla(SCI_GETXOFFSET), row,
          firstVisibleLine() - SendScintilla(SCI_VISIBLEFROMDOCLINE, row)};
}

void DiffEdit::setScrollPlace(const ScrollPlace& place) {
  SendScintilla(SCI_SETXOFFSET, place.pixelsLeft);
  setFirstVisibleLine(
      static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, place.row) + place.partsAbove));
}

std::vector<int> DiffEdit::rowsInView() const {
  std::vector<int> rows;
  long row = scrollPlace().row;
  for (long left = SendScintilla(SCI_LINESONSCREEN) + 2; left > 0 && row + 1 < lines(); --left) {
    rows.push_back(static_cast<int>(row) + 1);
    row = std::max(row + 1, SendScintilla(SCI_DOCLINEFROMVISIBLE,
                                          SendScintilla(SCI_VISIBLEFROMDOCLINE, row + 1)));
  }
  return rows;
}

void DiffEdit::fillRow(int row, std::string_view text) {
  setReadOnly(false);
  SendScintilla(SCI_INSERTTEXT, SendScintilla(SCI_POSITIONFROMLINE, row - 1),
                std::string(text).c_str());
  setReadOnly(true);
}

void DiffEdit::exchangeText(const LoadedTextPtr& text) {
  const auto placeOf = [this](unsigned which) {
    const long offset = SendScintilla(which);
    const long line = SendScintilla(SCI_LINEFROMPOSITION, offset);
    return std::pair(line, offset - SendScintilla(SCI_POSITIONFROMLINE, line));
  };
  const std::array places{std::pair(SCI_SETANCHOR, placeOf(SCI_GETANCHOR)),
                          std::pair(SCI_SETCURRENTPOS, placeOf(SCI_GETCURRENTPOS))};
  const int width = scrollWidth();
  const ScrollPlace view = scrollPlace();
  const std::vector<int> marked = selectedLines();
  showText(text);
  markSelectedLines(marked);
  for (const auto& [which, place] : places)
    SendScintilla(which, SendScintilla(SCI_POSITIONFROMLINE, place.first) + place.second);
  setScrollWidth(width);
  setScrollPlace(view);
}

} // namespace passlens
