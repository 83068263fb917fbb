#include "widgets/diff/diff_edit.h"

namespace passlens {

DiffEdit::DiffEdit(const QString& accessibleName) : CodeEdit(accessibleName) {
  setReadOnly(true);
  setFolding(NoFoldStyle, FoldMargin);
  setMarginType(NumberMargin, TextMarginRightJustified);
  setMarginType(SignMargin, SymbolMarginDefaultBackgroundColor);
  setMarginWidth(SignMargin, 6);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setScrollWidthTracking(false);
  // QScintilla counts the characters before each change that it hears of.
  SendScintilla(SCI_SETMODEVENTMASK, 0UL);
  SendScintilla(SCI_SETIDLESTYLING, SC_IDLESTYLING_NONE);
}

void DiffEdit::styleUpTo(int end) {
  SendScintilla(SCI_STARTSTYLING, end);
}

QPoint DiffEdit::scrollPlace() const {
  return {static_cast<int>(SendScintilla(SCI_GETXOFFSET)), firstVisibleLine()};
}

void DiffEdit::setScrollPlace(QPoint place) {
  SendScintilla(SCI_SETXOFFSET, place.x());
  setFirstVisibleLine(place.y());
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
  const QPoint view = scrollPlace();
  const std::vector<int> marked = selectedLines();
  showText(text);
  markSelectedLines(marked);
  for (const auto& [which, place] : places)
    SendScintilla(which, SendScintilla(SCI_POSITIONFROMLINE, place.first) + place.second);
  setScrollWidth(width);
  setScrollPlace(view);
}

} // namespace passlens
