#include "widgets/diff/side_by_side.h"

#include "core/model/common/words.h"
#include "widgets/code/highlighter.h"
#include "widgets/frame/controls.h"

namespace passlens {

namespace {

Both<LoadedTextPtr> emptyTexts() {
  return {LoadedText::make(), LoadedText::make()};
}

} // namespace

SideBySide::SideBySide(const Both<QWidget*>& headings) : summary_(plainLabel({}, "faint")) {
  setChildrenCollapsible(false);
  for (const Side side : bothSides)
    addWidget(makeColumn(side, headings[side]));
  setSizes({10000, 10000});
  setFocusProxy(editOn(Side::After));
}

QWidget* SideBySide::makeColumn(Side side, QWidget* heading) {
  auto* text = new DiffEdit(side == Side::Before ? "Before" : "After");
  auto* navigator = new NameNavigator(text);
  columns_[side] = {text, navigator};
  connect(text, &CodeEdit::viewportChanged, this, [this, side] { follow(side); });
  connect(text, &CodeEdit::userMoved, this, [this, side] { selectAtCursor(side); });

  auto* half = new QWidget;
  QVBoxLayout* column = tightColumn(half);
  QHBoxLayout* strip = addStrip(column);
  heading->setMinimumWidth(1);
  strip->addWidget(heading, 1);
  if (side == Side::After) {
    strip->addWidget(summary_);
    for (const int direction : {-1, 1}) {
      QToolButton* button =
          direction < 0 ? iconButton("up", "Previous change") : iconButton("down", "Next change");
      connect(button, &QToolButton::clicked, this, [this, direction] { goToChange(direction); });
      strip->addWidget(button);
    }
  }
  column->addWidget(text, 1);
  column->addWidget(navigator);
  return half;
}

Task<DiffPtr> SideBySide::compare(const Both<PagePtr>& pages, Runs runs) {
  return inBackground(
      [pages, runs, texts = emptyTexts()] { return makeLarge<AlignedDiff>(pages, texts, runs); });
}

void SideBySide::forget() {
  diff_.reset();
  completing_.cancel();
}

void SideBySide::showDiff(DiffPtr diff, const QString& unchanged) {
  forget();
  for (const Side side : bothSides) {
    editOn(side)->showText(diff->texts.loaded[side]);
    columns_[side].names->setReferences(diff->texts.references[side]);
  }
  // The two sides scroll together, so they need the same scroll width.
  const size_t widest = std::max(diff->before.widestLine, diff->after.widestLine);
  for (const Side side : bothSides)
    editOn(side)->setScrollWidth(static_cast<int>(std::min<size_t>(widest, 10000) + 2) *
                                 QFontMetrics(codeFont()).horizontalAdvance('0'));
  diff_ = std::move(diff);
  summary_->setText(
      diff_->changeStarts.empty()
          ? unchanged
          : QString("+%1 −%2 lines").arg(grouped(diff_->linesAdded), grouped(diff_->linesRemoved)));
  decorateVisibleRows();
  if (!diff_->texts.areWhole())
    completing_.start(completeTexts());
}

Task<> SideBySide::completeTexts() {
  // A user who only passes through a long diff should not wait for its whole texts.
  co_await delay(100);
  DiffTexts whole = co_await inBackground(
      [diff = diff_, texts = emptyTexts()] { return diff->wholeTexts(texts); });
  // No row is decorated while the sides have texts of different kinds.
  DiffPtr diff = std::exchange(diff_, nullptr);
  diff->texts = std::move(whole);
  for (const Side side : bothSides) {
    editOn(side)->exchangeText(diff->texts.loaded[side]);
    columns_[side].names->setReferences(diff->texts.references[side]);
  }
  diff_ = std::move(diff);
  decorateVisibleRows();
}

void SideBySide::follow(Side moved) {
  if (!diff_)
    return;
  // A side reports a scroll when it is next painted, even if it only followed the other side.
  if (const QPoint place = editOn(moved)->scrollPlace();
      std::exchange(columns_[moved].scrollPlace, place) != place) {
    Column& other = columns_[moved == Side::Before ? Side::After : Side::Before];
    other.edit->setScrollPlace(place);
    other.scrollPlace = other.edit->scrollPlace();
  }
  decorateVisibleRows();
}

void SideBySide::decorateVisibleRows() {
  if (!diff_)
    return;
  std::vector<bool>& isDecorated = diff_->texts.isDecorated;
  for (const Side side : bothSides) {
    const int top = editOn(side)->firstVisibleLine();
    const long rows = editOn(side)->SendScintilla(CodeEdit::SCI_LINESONSCREEN) + 2;
    for (int index = top; index < std::min<long>(top + rows, std::ssize(isDecorated)); ++index) {
      if (!isDecorated[index]) {
        isDecorated[index] = true;
        decorateRow(index + 1);
      }
    }
  }
}

void SideBySide::decorateRow(int row) {
  const RowKind kind = diff_->rows[row - 1].kind;
  for (const Side side : {Side::Before, Side::After}) {
    DiffEdit* text = editOn(side);
    const int line = diff_->lineAt(side, row);
    if (line > 0 && !diff_->texts.areWhole())
      text->fillRow(row, diff_->half(side).lines[line - 1]);
    highlightLine(*text, row);
    const char* sign = kind == RowKind::Same ? " " : side == Side::Before ? "−" : "+";
    if (line > 0)
      text->setMarginText(row - 1, QString::number(line) + sign, CodeEdit::STYLE_LINENUMBER);
    if (kind != RowKind::Same)
      text->markerAdd(row - 1, line == 0              ? CodeEdit::FillerLine
                               : side == Side::Before ? CodeEdit::RemovedLine
                                                      : CodeEdit::AddedLine);
  }
  if (kind != RowKind::Changed)
    return;
  const auto [gone, come] =
      differingTokens(editOn(Side::Before)->lineText(row), editOn(Side::After)->lineText(row));
  for (const Token& token : gone)
    editOn(Side::Before)->indicate(CodeEdit::RemovedText, token.text);
  for (const Token& token : come)
    editOn(Side::After)->indicate(CodeEdit::AddedText, token.text);
}

void SideBySide::moveToRow(int row, std::optional<int> screenRow) {
  if (row == 0)
    return;
  edit()->scrollTo(row, screenRow);
  const int top = edit()->firstVisibleLine();
  for (const Column& column : {columns_.before, columns_.after}) {
    column.edit->setFirstVisibleLine(top);
    column.edit->SendScintilla(CodeEdit::SCI_SETEMPTYSELECTION,
                               column.edit->positionFromLineIndex(row - 1, 0));
  }
  decorateVisibleRows();
}

void SideBySide::goToChange(int direction) {
  if (const int row = diff_ ? diff_->changeBeside(edit()->cursorLine(), direction) : 0) {
    moveToRow(row, 3);
    selectAtCursor(diff_->lineAt(Side::After, row) > 0 ? Side::After : Side::Before);
  }
}

void SideBySide::selectAtCursor(Side side) {
  active_ = side;
  if (const ListedOp* op =
          diff_ ? diff_->half(side).page->listing.opAt(diff_->lineAt(side, edit()->cursorLine()))
                : nullptr)
    emit opChosen(side, *op);
}

} // namespace passlens
