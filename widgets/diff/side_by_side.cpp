#include "widgets/diff/side_by_side.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

#include <QScrollBar>

namespace passlens {

SideBySide::SideBySide(const Both<QWidget*>& headings) : summary_(plainLabel({}, "faint")) {
  setChildrenCollapsible(false);
  for (const Side side : bothSides)
    addWidget(makeColumn(side, headings[side]));
  setSizes({10000, 10000});
  setFocusProxy(editOn(Side::After));
  for (const auto bar : {&CodeEdit::verticalScrollBar, &CodeEdit::horizontalScrollBar}) {
    QScrollBar* left = (editOn(Side::Before)->*bar)();
    QScrollBar* right = (editOn(Side::After)->*bar)();
    connect(left, &QScrollBar::valueChanged, right, &QScrollBar::setValue);
    connect(right, &QScrollBar::valueChanged, left, &QScrollBar::setValue);
  }
}

QWidget* SideBySide::makeColumn(Side side, QWidget* heading) {
  auto* text = new CodeEdit(side == Side::Before ? "Before" : "After");
  text->setReadOnly(true);
  text->setFolding(CodeEdit::NoFoldStyle, CodeEdit::FoldMargin);
  text->setMarginType(CodeEdit::NumberMargin, CodeEdit::TextMarginRightJustified);
  text->setMarginType(CodeEdit::SignMargin, CodeEdit::SymbolMarginDefaultBackgroundColor);
  text->setMarginWidth(CodeEdit::SignMargin, 6);
  text->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  text->setScrollWidthTracking(false);
  auto* navigator = new NameNavigator(text);
  columns_[side] = {text, navigator};
  connect(text, &CodeEdit::viewportChanged, this, &SideBySide::decorateVisibleRows);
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

void SideBySide::compare(const Both<PagePtr>& pages, Runs runs, const Wanted& wanted,
                         const std::function<void(const DiffPtr&)>& use) const {
  inBackground(
      wanted,
      [pages, runs, texts = Both<LoadedTextPtr>{LoadedText::make(), LoadedText::make()}] {
        return makeLarge<AlignedDiff>(pages.before, pages.after, texts, runs);
      },
      use);
}

void SideBySide::showDiff(DiffPtr diff, const QString& unchanged) {
  diff_.reset();
  for (const Side side : bothSides) {
    editOn(side)->showText(diff->half(side).text);
    columns_[side].names->setReferences(diff->half(side).references);
  }
  // The two scroll as one, so they need one range.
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
}

void SideBySide::decorateVisibleRows() {
  if (!diff_)
    return;
  const int top = editOn(Side::After)->firstVisibleLine();
  const long rows = editOn(Side::After)->SendScintilla(CodeEdit::SCI_LINESONSCREEN) + 2;
  for (int index = top; index < std::min<long>(top + rows, std::ssize(diff_->isDecorated));
       ++index) {
    if (!diff_->isDecorated[index])
      decorateRow(index + 1);
    diff_->isDecorated[index] = true;
  }
}

void SideBySide::decorateRow(int row) {
  const RowKind kind = diff_->rows[row - 1].kind;
  for (const Side side : {Side::Before, Side::After}) {
    CodeEdit* text = editOn(side);
    const int line = diff_->lineAt(side, row);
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
  // New text resets a view without a word from its scroll bar.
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
