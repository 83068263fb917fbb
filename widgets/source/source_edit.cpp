#include "widgets/source/source_edit.h"

#include "core/model/text/page.h"

#include <QLocale>

namespace passlens {

void SourceEdit::setFileText(const QByteArray& text) {
  const int top = firstVisibleLine();
  const int cursor = cursorOffset();
  const QByteArray shown = runs_.shorten(viewOf(text));
  labelRuns();
  setBytes(shown);
  setEolMode(shown.contains("\r\n") ? EolWindows : EolUnix);
  SendScintilla(SCI_SETEMPTYSELECTION, cursor);
  setFirstVisibleLine(top);
}

Task<> SourceEdit::openFileText(QByteArray text) {
  constexpr qsizetype mostAtOnce = 1 << 20;
  const LoadedTextPtr loaded = LoadedText::make();
  const auto load = [text, loaded] {
    LongRuns runs;
    loaded->fill(runs.shorten(viewOf(text)));
    return runs;
  };
  if (text.size() > mostAtOnce)
    runs_ = co_await inBackground(load);
  else
    runs_ = load();
  labelRuns();
  showText(loaded);
  setEolMode(bytes().substr(0, mostAtOnce).find("\r\n") != std::string_view::npos ? EolWindows
                                                                                  : EolUnix);
  SendScintilla(SCI_EMPTYUNDOBUFFER);
}

void SourceEdit::labelRuns() {
  for (qsizetype run = 0; run < runs_.count(); ++run)
    SendScintilla(SCI_SETREPRESENTATION, LongRuns::standInOf(run).constData(),
                  qUtf8Printable(' ' +
                                 QLocale(QLocale::English).formattedDataSize(runs_.sizeOf(run), 1) +
                                 " more "));
}

Position SourceEdit::shownPosition(Position inFile) const {
  return {inFile.line, runs_.shownColumn(lineText(inFile.line), inFile.column)};
}

Position SourceEdit::filePosition(Position shown) const {
  const QByteArray before = runs_.restore(lineText(shown.line).substr(0, shown.column - 1));
  return {shown.line, static_cast<int>(before.size()) + 1};
}

QMimeData* SourceEdit::toMimeData(const QByteArray& text, bool isRectangular) const {
  return CodeEdit::toMimeData(runs_.restore(viewOf(text)), isRectangular);
}

} // namespace passlens
