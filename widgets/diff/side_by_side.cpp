#include "widgets/diff/side_by_side.h"

#include "core/model/common/words.h"
#include "widgets/code/highlighter.h"
#include "widgets/diff/change_ruler.h"
#include "widgets/frame/controls.h"

#include <QScopedValueRollback>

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

  connect(&text->gaps(), &LineGaps::opened, this, [this](int row) {
    for (const Side any : bothSides)
      editOn(any)->gaps().openAt(row);
    decorateVisibleRows();
  });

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
  auto* row = new QHBoxLayout;
  row->addWidget(text, 1);
  if (side == Side::After)
    row->addWidget(ruler_ = new ChangeRuler(text, diff_));
  column->addLayout(row, 1);
  column->addWidget(navigator);
  return half;
}

Task<DiffPtr> SideBySide::compare(const Both<PagePtr>& pages, Runs runs, DiffMode mode) {
  return inBackground([pages, runs, mode, texts = emptyTexts()] {
    return makeLarge<AlignedDiff>(pages, texts, runs, mode);
  });
}

void SideBySide::arrangeFor(DiffMode mode) {
  const bool isUnified = mode == DiffMode::Unified;
  if (isUnified == (orientation() == Qt::Vertical))
    return;
  // Only the heading is left of the side before.
  active_ = Side::After;
  editOn(Side::Before)->setHidden(isUnified);
  setOrientation(isUnified ? Qt::Vertical : Qt::Horizontal);
  widget(0)->setMaximumHeight(isUnified ? widget(0)->layout()->itemAt(0)->sizeHint().height()
                                        : QWIDGETSIZE_MAX);
  setSizes({10000, 10000});
}

void SideBySide::setWraps(bool wraps) const {
  for (const Side side : bothSides)
    editOn(side)->setWraps(wraps);
}

void SideBySide::setCollapses(bool collapses) {
  collapses_ = collapses;
  const int row = edit()->cursorLine();
  const std::optional<int> screenRow = edit()->rowOf(row);
  collapse();
  moveToRow(diff_ ? row : 0, screenRow);
}

void SideBySide::collapse() {
  if (!diff_)
    return;
  const QScopedValueRollback decorating(isDecorating_, true);
  std::vector<LineGaps::Gap> gaps;
  if (collapses_)
    for (const auto& [first, last] : diff_->unchangedStretches())
      gaps.push_back({first, last, counted(last - first + 1, "unchanged line")});
  for (const Side side : bothSides)
    editOn(side)->gaps().set(gaps);
  ruler_->update();
}

void SideBySide::markSelectedRows(Both<std::vector<int>> rows) {
  if (diff_->mode == DiffMode::Unified)
    std::ranges::copy_if(rows.before, std::back_inserter(rows.after),
                         [&](int row) { return diff_->lineAt(Side::After, row) == 0; });
  for (const Side side : bothSides)
    editOn(side)->markSelectedLines(rows[side]);
}

void SideBySide::forget() {
  diff_.reset();
  completing_.cancel();
}

void SideBySide::showDiff(DiffPtr diff, const QString& unchanged) {
  forget();
  arrangeFor(diff->mode);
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
  collapse();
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
  const DiffEdit::ScrollPlace view = editOn(active_)->scrollPlace();
  diff->texts = std::move(whole);
  for (const Side side : bothSides) {
    editOn(side)->exchangeText(diff->texts.loaded[side]);
    columns_[side].names->setReferences(diff->texts.references[side]);
  }
  diff_ = std::move(diff);
  collapse();
  for (const Side side : bothSides) {
    for (const long row : {view.row + 1, long{edit()->cursorLine()}})
      editOn(side)->gaps().openAt(static_cast<int>(row));
    editOn(side)->setScrollPlace(view);
  }
  decorateVisibleRows();
}

void SideBySide::follow(Side moved) {
  if (!diff_ || isDecorating_)
    return;
  // The other side may be too short to follow until its rows are padded.
  decorateVisibleRows();
  // Wrapping may shift one side before a key's move of the other is reported. The key wins.
  for (const Side side : bothSides)
    if (editOn(side)->hasFocus() && editOn(side)->scrollPlace() != columns_[side].scrollPlace)
      moved = side;
  // A side reports a scroll when it is next painted, even if it only followed the other side.
  if (const auto place = editOn(moved)->scrollPlace();
      diff_->mode == DiffMode::SideBySide &&
      std::exchange(columns_[moved].scrollPlace, place) != place) {
    const QScopedValueRollback decorating(isDecorating_, true);
    Column& other = columns_[moved == Side::Before ? Side::After : Side::Before];
    other.edit->setScrollPlace(place);
    other.scrollPlace = other.edit->scrollPlace();
  }
}

void SideBySide::decorateVisibleRows() {
  if (!diff_ || isDecorating_)
    return;
  const QScopedValueRollback decorating(isDecorating_, true);
  for (const Side side : bothSides) {
    for (const int row :
         editOn(side)->isHidden() ? std::vector<int>() : editOn(side)->rowsInView()) {
      if (!diff_->texts.isDecorated[row - 1]) {
        diff_->texts.isDecorated[row - 1] = true;
        decorateRow(row);
      }
      levelRow(row);
    }
  }
}

void SideBySide::levelRow(int row) {
  Both<long> heights;
  for (const Side side : bothSides)
    if (diff_->mode == DiffMode::SideBySide && editOn(side)->wrapMode() != CodeEdit::WrapNone)
      heights[side] = editOn(side)->SendScintilla(CodeEdit::SCI_WRAPCOUNT, row - 1);
  for (const Side side : bothSides)
    editOn(side)->gaps().setBlankRows(
        row, static_cast<int>(std::max(heights.before, heights.after) - heights[side]));
}

void SideBySide::decorateRow(int row) {
  const RowKind kind = diff_->rows[row - 1].kind;
  for (const Side editor : bothSides) {
    DiffEdit* text = editOn(editor);
    const Side side = diff_->sideShown(editor, row);
    const int line = diff_->lineAt(side, row);
    if (line > 0 && !diff_->texts.areWhole())
      text->fillRow(row, diff_->textAt(editor, row));
    highlightLine(*text, row);
    const char* sign = kind == RowKind::Same ? " " : side == Side::Before ? "−" : "+";
    if (line > 0)
      text->setMarginText(row - 1, QString::number(line) + sign, CodeEdit::STYLE_LINENUMBER);
    if (kind != RowKind::Same)
      text->markerAdd(row - 1, line == 0              ? CodeEdit::FillerLine
                               : side == Side::Before ? CodeEdit::RemovedLine
                                                      : CodeEdit::AddedLine);
  }
  if (kind == RowKind::Changed || diff_->pairs.contains(row))
    markChangedWords(row);
}

void SideBySide::markChangedWords(int row) {
  const DiffRow pair = diff_->pairs.contains(row) ? diff_->pairs.at(row) : diff_->rows[row - 1];
  const Both<std::string_view> lines{diff_->before.lines[pair.before - 1],
                                     diff_->after.lines[pair.after - 1]};
  const auto [gone, come] = differingTokens(lines.before, lines.after);
  for (const Side editor : bothSides) {
    const Side side = diff_->sideShown(editor, row);
    if (diff_->lineAt(side, row) == 0)
      continue;
    const std::string_view shown = editOn(editor)->lineText(row);
    for (const Token& token : side == Side::Before ? gone : come)
      editOn(editor)->indicate(
          side == Side::Before ? CodeEdit::RemovedText : CodeEdit::AddedText,
          shown.substr(std::min<size_t>(token.text.data() - lines[side].data(), shown.size()),
                       token.text.size()));
  }
}

void SideBySide::moveToRow(int row, std::optional<int> screenRow) {
  if (row == 0)
    return;
  edit()->scrollTo(row, screenRow);
  const DiffEdit::ScrollPlace place = editOn(active_)->scrollPlace();
  for (const Column& column : {columns_.before, columns_.after}) {
    column.edit->setScrollPlace(place);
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
  active_ = diff_ && diff_->mode == DiffMode::Unified ? Side::After : side;
  side = diff_ ? diff_->sideShown(side, edit()->cursorLine()) : side;
  if (const ListedOp* op =
          diff_ ? diff_->half(side).page->listing.opAt(diff_->lineAt(side, edit()->cursorLine()))
                : nullptr)
    emit opChosen(side, *op);
}

} // namespace passlens
