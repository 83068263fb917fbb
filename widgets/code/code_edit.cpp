#include "widgets/code/code_edit.h"

#include "core/model/text/tokens.h"
#include "widgets/code/highlighter.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QAccessibleWidget>
#include <QAction>
#include <QKeyEvent>
#include <QScrollBar>

namespace passlens {
namespace {

int rankOf(Severity severity) {
  return std::min(static_cast<int>(severity), 2);
}

/// Breaks at spaces, and leaves out the rest of a message that would fill the screen.
QStringList wrapped(const QString& text, qsizetype width) {
  const qsizetype mostLines = 600 / width;
  QStringList lines;
  for (QString rest = text.simplified(); !rest.isEmpty() && lines.size() < mostLines;) {
    const qsizetype space = rest.size() <= width ? -1 : rest.lastIndexOf(' ', width);
    const qsizetype end = space > 0 ? space : width;
    lines += (lines.isEmpty() ? "" : "  ") + rest.left(end);
    rest = rest.mid(end).trimmed();
    if (!rest.isEmpty() && lines.size() == mostLines)
      lines.last() += " …";
  }
  return lines;
}

/// QScintilla's own interface counts the characters before the cursor at each repaint, though
/// nobody listens.
QAccessibleInterface* cheapInterfaceOf(const QString& /*className*/, QObject* object) {
  auto* edit = QAccessible::isActive() ? nullptr : qobject_cast<CodeEdit*>(object);
  return edit ? new QAccessibleWidget(edit, QAccessible::EditableText) : nullptr;
}

} // namespace

CodeEdit::CodeEdit(const QString& accessibleName) {
  QAccessible::installFactory(cheapInterfaceOf);
  setAccessibleName(accessibleName);
  setFrameShape(QFrame::NoFrame);
  setUtf8(true);
  setAcceptDrops(false);
  setAutoIndent(true);
  setIndentationsUseTabs(false);
  setTabWidth(2);
  setExtraAscent(1);
  setExtraDescent(1);
  setScrollWidth(1);
  setScrollWidthTracking(true);
  setMarginLineNumbers(NumberMargin, true);
  setMarginWidth(SignMargin, 18);
  // Scintilla draws no marker that is in no margin, not even the background of a line.
  setMarginMarkerMask(SignMargin, (2 << FillerLine) - 1);
  setMarginType(LabelMargin, TextMarginRightJustified);
  setFolding(PlainFoldStyle, FoldMargin);
  SendScintilla(SCI_SETFOLDFLAGS, SC_FOLDFLAG_LINEAFTER_CONTRACTED);
  setAnnotationDisplay(AnnotationHidden);
  // A jump to the end of a long text would wait for all of it to be coloured.
  SendScintilla(SCI_SETIDLESTYLING, SC_IDLESTYLING_TOVISIBLE);
  SendScintilla(SCI_SETLEXER, SCLEX_CONTAINER);
  // Each change of a marker or a style would otherwise be a signal.
  SendScintilla(SCI_SETMODEVENTMASK, SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT | SC_MOD_CHANGEFOLD);
  connect(this, &QsciScintillaBase::SCN_STYLENEEDED, this, &CodeEdit::styleUpTo);
  connect(this, &QsciScintilla::textChanged, this, [this] { problems_.clear(); });
  connect(this, &QsciScintilla::linesChanged, this, &CodeEdit::fitMargin);
  connect(this, &QsciScintillaBase::SCN_ZOOM, this, &CodeEdit::fitMargin);
  connect(this, &QsciScintillaBase::SCN_ZOOM, this, &CodeEdit::viewportChanged);
  connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &CodeEdit::viewportChanged);
  // The scroll bars say nothing when a key or a jump moves the view.
  connect(this, &QsciScintillaBase::SCN_UPDATEUI, this, [this](int updated) {
    if ((updated & (SC_UPDATE_V_SCROLL | SC_UPDATE_H_SCROLL)) != 0)
      emit viewportChanged();
  });
  setWrapIndentMode(WrapIndentDeeplyIndented);
  CodeEdit::restyle();
}

CodeEdit::~CodeEdit() {
  // The view that owns this editor is half destroyed, and must get no signals.
  for (QObject* sender :
       std::initializer_list<QObject*>{this, verticalScrollBar(), horizontalScrollBar()})
    sender->blockSignals(true);
  if (text_)
    SendScintilla(SCI_SETDOCPOINTER, 0UL, static_cast<void*>(nullptr));
}

void CodeEdit::styleUpTo(int end) {
  if (syntax_ == Syntax::Mlir)
    highlightUpTo(*this, end);
  else if (syntax_ == Syntax::MachineCode)
    highlightMachineCodeUpTo(*this, end);
}

void CodeEdit::restyle() {
  const Theme& colours = theme();
  defineStyles(*this);
  for (const LinePart part : hiddenParts_)
    setPartVisible(*this, part, false);
  setMarginsBackgroundColor(colours.base);
  setMarginsForegroundColor(colours.comment);
  setFoldMarginColors(colours.base, colours.base);
  setCaretForegroundColor(colours.text);
  // The colours of a diff show through.
  setSelectionBackgroundColor(
      QColor(colours.accent.red(), colours.accent.green(), colours.accent.blue(), 64));
  resetSelectionForegroundColor();
  SendScintilla(SCI_RGBAIMAGESETSCALE, std::lround(devicePixelRatio() * 100));
  for (const auto& [marker, shape] :
       {std::pair(SC_MARKNUM_FOLDER, "next"), {SC_MARKNUM_FOLDEROPEN, "down"}})
    markerDefine(icon(shape, &Theme::comment).pixmap(QSize(12, 12), devicePixelRatio()).toImage(),
                 marker);
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Remark}) {
    markerDefine(iconOf(severity).pixmap(QSize(14, 14), devicePixelRatio()).toImage(),
                 ErrorSign + rankOf(severity));
    indicatorDefine(SquiggleIndicator, ErrorLine + rankOf(severity));
    setIndicatorForegroundColor(colours.*colourOf(severity), ErrorLine + rankOf(severity));
  }
  for (const auto& [marker, colour] : {std::pair(SelectedLine, colours.accent),
                                       {AddedLine, colours.good},
                                       {RemovedLine, colours.error},
                                       {FillerLine, colours.faint}}) {
    markerDefine(Background, marker);
    setMarkerBackgroundColor(
        QColor(colour.red(), colour.green(), colour.blue(), marker == FillerLine ? 18 : 30),
        marker);
  }
  for (const auto& [indicator, colour] : {std::pair(SameName, colours.accent),
                                          {Found, colours.warning},
                                          {AddedText, colours.good},
                                          {RemovedText, colours.error}}) {
    indicatorDefine(FullBoxIndicator, indicator);
    setIndicatorDrawUnder(true, indicator);
    setIndicatorForegroundColor(QColor(colour.red(), colour.green(), colour.blue(), 55), indicator);
    SendScintilla(SCI_INDICSETOUTLINEALPHA, indicator, 0L);
  }
  fitMargin();
}

void CodeEdit::setWraps(bool wraps) {
  wraps_ = wraps;
  fitWrapping();
  emit viewportChanged();
}

void CodeEdit::fitWrapping() {
  constexpr int mostLines = 30'000;
  if (const WrapMode mode = wraps_ && lines() <= mostLines ? WrapWord : WrapNone;
      mode != wrapMode())
    setWrapMode(mode);
}

void CodeEdit::hidePart(LinePart part, bool isHidden) {
  isHidden ? void(hiddenParts_.insert(part)) : void(hiddenParts_.erase(part));
  setPartVisible(*this, part, !isHidden);
  setScrollWidth(1);
}

void CodeEdit::fitMargin() {
  setMarginWidth(NumberMargin,
                 QString(std::max<qsizetype>(3, QString::number(lines()).size()) + 1, '0'));
}

bool CodeEdit::event(QEvent* event) {
  if (event->type() == QEvent::PaletteChange)
    restyle();
  // The window's commands win over Scintilla's many bindings.
  if (event->type() == QEvent::ShortcutOverride) {
    const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
    for (const QWidget* outer = parentWidget(); outer; outer = outer->parentWidget())
      for (const QAction* action : outer->actions())
        if (action->isEnabled() && action->shortcuts().contains(keys))
          return false;
  }
  return QsciScintilla::event(event);
}

void CodeEdit::keyPressEvent(QKeyEvent* event) {
  const int before = cursorOffset();
  QsciScintilla::keyPressEvent(event);
  if (cursorOffset() != before)
    emit userMoved();
}

void CodeEdit::mouseReleaseEvent(QMouseEvent* event) {
  QsciScintilla::mouseReleaseEvent(event);
  emit userMoved();
  if (event->button() == Qt::LeftButton && event->modifiers() == Qt::ControlModifier)
    emit controlClicked();
}

void CodeEdit::resizeEvent(QResizeEvent* event) {
  QsciScintilla::resizeEvent(event);
  // Messages are wrapped to the view. After an edit, that waits for the next run.
  constexpr int marginColumns = 16;
  const int columns = width() / QFontMetrics(codeFont()).horizontalAdvance('0') - marginColumns;
  const int fitted = std::clamp(columns - (columns % 4), 32, 120);
  if (std::exchange(messageWidth_, fitted) != fitted && !problems_.isEmpty())
    showProblems(QList(problems_));
  emit viewportChanged();
}

std::string_view CodeEdit::bytes() const {
  return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
          static_cast<size_t>(length())};
}

std::string_view CodeEdit::lineText(int line) const {
  if (line < 1 || line > lines())
    return bytes().substr(0, 0);
  const long start = SendScintilla(SCI_POSITIONFROMLINE, line - 1);
  return bytes().substr(start, SendScintilla(SCI_GETLINEENDPOSITION, line - 1) - start);
}

int CodeEdit::offsetOf(std::string_view part) const {
  return static_cast<int>(part.data() - bytes().data());
}

void CodeEdit::setBytes(const QByteArray& text) {
  const bool wasReadOnly = isReadOnly();
  setReadOnly(false);
  SendScintilla(SCI_SETUNDOCOLLECTION, !wasReadOnly);
  beginUndoAction();
  SendScintilla(SCI_CLEARALL);
  SendScintilla(SCI_APPENDTEXT, static_cast<uintptr_t>(text.size()), text.constData());
  endUndoAction();
  markerDeleteAll();
  setReadOnly(wasReadOnly);
  setScrollWidth(1);
}

void CodeEdit::showText(const LoadedTextPtr& text) {
  if (text == text_)
    return;
  const bool wasReadOnly = isReadOnly();
  gaps_->set({});
  showProblems({});
  showLabels({});
  markSelectedLines({});
  for (const Indicator indicator : {SameName, Found})
    clearIndicator(indicator);
  SendScintilla(SCI_SETDOCPOINTER, 0UL, text->document());
  text_ = text;
  if (!isUtf8())
    setUtf8(true);
  setIndentationsUseTabs(false);
  setTabWidth(2);
  SendScintilla(SCI_SETUNDOCOLLECTION, !wasReadOnly);
  setReadOnly(wasReadOnly);
  setScrollWidth(1);
  fitMargin();
  fitWrapping();
  emit textReplaced();
}

int CodeEdit::cursorOffset() const {
  return static_cast<int>(SendScintilla(SCI_GETCURRENTPOS));
}

int CodeEdit::cursorLine() const {
  return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, cursorOffset())) + 1;
}

void CodeEdit::indicate(Indicator indicator, std::string_view part) {
  SendScintilla(SCI_SETINDICATORCURRENT, indicator);
  SendScintilla(SCI_INDICATORFILLRANGE, offsetOf(part), static_cast<long>(part.size()));
}

void CodeEdit::clearIndicator(Indicator indicator) {
  SendScintilla(SCI_SETINDICATORCURRENT, indicator);
  SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, length());
}

std::optional<int> CodeEdit::rowOf(int line) const {
  const long row = SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1) - firstVisibleLine();
  return row >= 0 && row < SendScintilla(SCI_LINESONSCREEN) ? std::optional<int>(row)
                                                            : std::nullopt;
}

int CodeEdit::topFor(int line, long row) const {
  long top = SendScintilla(SCI_VISIBLEFROMDOCLINE, line - 1);
  if (wrapMode() == WrapNone)
    return static_cast<int>(top - row);
  // Lines that have not been on screen may still count as one row.
  while (top > 0) {
    const long above = SendScintilla(SCI_DOCLINEFROMVISIBLE, top - 1);
    row -= SendScintilla(SCI_WRAPCOUNT, above) + SendScintilla(SCI_ANNOTATIONGETLINES, above);
    if (row < 0)
      break;
    top = SendScintilla(SCI_VISIBLEFROMDOCLINE, above);
  }
  return static_cast<int>(top);
}

void CodeEdit::scrollTo(int line, std::optional<int> row) {
  gaps_->openAt(line);
  if (SendScintilla(SCI_GETLINEVISIBLE, line - 1) == 0) {
    SendScintilla(SCI_ENSUREVISIBLE, line - 1);
    gaps_->hideAgain();
  }
  const long rows = SendScintilla(SCI_LINESONSCREEN);
  const long messageRows = SendScintilla(SCI_ANNOTATIONGETLINES, line - 1);
  if (row || rowOf(line).value_or(rows) + messageRows >= rows)
    setFirstVisibleLine(topFor(line, row.value_or(rows / 3)));
}

void CodeEdit::moveTo(int offset) {
  scrollTo(static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, offset)) + 1);
  SendScintilla(SCI_GOTOPOS, offset);
}

void CodeEdit::toggleFold() {
  SendScintilla(SCI_TOGGLEFOLD, cursorLine() - 1);
  gaps_->hideAgain();
}

void CodeEdit::unfoldAll() {
  gaps_->set({});
  clearFolds();
}

void CodeEdit::foldInnerRegions() {
  highlightUpTo(*this, length());
  for (int line = 1; line <= lines(); ++line) {
    if ((SendScintilla(SCI_GETFOLDLEVEL, line - 1) & SC_FOLDLEVELHEADERFLAG) == 0)
      continue;
    const std::vector<Token> tokens = tokenize(lineText(line));
    if (std::ranges::none_of(tokens, [](const Token& token) {
          return token.kind == TokenKind::Op && declaresSymbol(token.text);
        }))
      SendScintilla(SCI_FOLDLINE, line - 1, SC_FOLDACTION_CONTRACT);
  }
}

void CodeEdit::markSelectedLines(const std::vector<int>& lines) {
  if (!isReadOnly())
    markerDeleteAll(SelectedLine);
  for (const int line : std::exchange(selectedLines_, {}))
    markerDelete(line - 1, SelectedLine);
  for (const int line : lines)
    if (line > 0)
      markerAdd(selectedLines_.emplace_back(line) - 1, SelectedLine);
}

void CodeEdit::showLabels(const std::map<int, Label>& labels) {
  if (marginWidth(LabelMargin) > 0)
    clearMarginText();
  qsizetype widest = 0;
  for (const auto& [line, label] : labels) {
    setMarginText(line - 1, label.text,
                  label.colour ? messageStyleOf(*label.colour) : STYLE_LINENUMBER);
    widest = std::max(widest, label.text.size());
  }
  labels.empty() ? setMarginWidth(LabelMargin, 0)
                 : setMarginWidth(LabelMargin, QString(widest + 1, '0'));
}

QString CodeEdit::labelAt(int line) const {
  QByteArray text(SendScintilla(SCI_MARGINGETTEXT, line - 1, static_cast<void*>(nullptr)), 0);
  SendScintilla(SCI_MARGINGETTEXT, line - 1, static_cast<void*>(text.data()));
  return QString::fromUtf8(text);
}

void CodeEdit::showProblems(const QList<std::pair<Position, Problem>>& problems) {
  problems_ = problems;
  // Messages come and go above the line that is being typed, which must stay where it is.
  const std::optional<int> typedRow = isReadOnly() ? std::nullopt : rowOf(cursorLine());
  const bool mayHaveMoved = !isReadOnly() && !annotatedLines_.empty();
  if (mayHaveMoved)
    clearAnnotations();
  for (int rank = 0; rank < 3; ++rank) {
    if (mayHaveMoved)
      markerDeleteAll(ErrorSign + rank);
    for (const int line : annotatedLines_)
      markerDelete(line, ErrorSign + rank);
    clearIndicator(static_cast<Indicator>(ErrorLine + rank));
  }
  for (const int line : std::exchange(annotatedLines_, {}))
    clearAnnotations(line);
  if (const bool isBare = problems.isEmpty() && !gaps_->hasAnnotations();
      isBare != (annotationDisplay() == AnnotationHidden))
    setAnnotationDisplay(isBare ? AnnotationHidden : AnnotationIndented);
  std::map<int, QList<Problem>> byLine;
  for (const auto& [position, problem] : problems) {
    const int line = std::min(position.line, lines());
    byLine[line] += problem;
    const std::string_view text = lineText(line);
    const std::vector<Token> tokens = tokenize(text);
    const auto culprit = std::ranges::find_if(tokens, [&](const Token& token) {
      return position.column == 0 ? token.kind == TokenKind::Op
                                  : token.text.end() - text.begin() >= position.column;
    });
    if (!tokens.empty())
      indicate(static_cast<Indicator>(ErrorLine + rankOf(problem.severity)),
               culprit == tokens.end() ? tokens.back().text : culprit->text);
  }
  for (const auto& [line, here] : byLine)
    annotate(line, here);
  if (typedRow && hasFocus())
    setFirstVisibleLine(static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, cursorLine() - 1)) -
                        *typedRow);
}

void CodeEdit::annotate(int line, const QList<Problem>& problems) {
  const Severity worst = std::ranges::min(problems, {}, &Problem::severity).severity;
  markerAdd(annotatedLines_.emplace_back(line - 1), ErrorSign + rankOf(worst));
  // LLVM can have a dozen remarks on one op, which would crowd the text out.
  constexpr int mostRemarks = 2;
  int remarks = 0;
  QStringList rows;
  for (const Problem& problem : problems) {
    if (problem.isOfBackend && ++remarks > mostRemarks)
      continue;
    for (const QString& row :
         wrapped((problem.kind ? nameOf(*problem.kind) : nameOf(problem.severity)) + ": " +
                     problem.message,
                 messageWidth_))
      rows += ' ' + row + ' ';
  }
  if (remarks > mostRemarks)
    rows += QString(" Problems has %1 more. ").arg(remarks - mostRemarks);
  QsciScintilla::annotate(line - 1, rows.join('\n'), messageStyleOf(worst));
}

} // namespace passlens
