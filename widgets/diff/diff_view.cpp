#include "widgets/diff/diff_view.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

#include <QScrollBar>
#include <QSplitter>

namespace passlens {

DiffView::DiffView(Workbench& workbench)
    : CodePane(workbench), base_(new QComboBox), title_(plainLabel({}, "title")),
      summary_(plainLabel({}, "faint")) {
  base_->setAccessibleName("Compare with");
  base_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  base_->setMinimumContentsLength(14);
  base_->setMaxVisibleItems(24);
  auto* sides = new QSplitter;
  sides->setChildrenCollapsible(false);
  sides->addWidget(makeColumn(Side::Before));
  sides->addWidget(makeColumn(Side::After));
  sides->setSizes({10000, 10000});
  QVBoxLayout* column = tightColumn(content());
  column->addWidget(sides, 1);
  column->addWidget(findBar());
  setFocusProxy(editOn(Side::After));

  for (const auto bar : {&CodeEdit::verticalScrollBar, &CodeEdit::horizontalScrollBar}) {
    QScrollBar* left = (editOn(Side::Before)->*bar)();
    QScrollBar* right = (editOn(Side::After)->*bar)();
    connect(left, &QScrollBar::valueChanged, right, &QScrollBar::setValue);
    connect(right, &QScrollBar::valueChanged, left, &QScrollBar::setValue);
  }
  const auto restart = [this] {
    diff_.reset();
    invalidate();
  };
  connect(base_, &QComboBox::currentIndexChanged, this, restart);
  connect(&workbench, &Workbench::currentChanged, this, restart);
  connect(&workbench, &Workbench::runStarted, this, [this] { diffs_.clear(); });
  connect(&workbench, &Workbench::stepsChanged, this,
          [this] { isVisible() ? listSteps() : void(); });
  connect(&workbench.document(), &Document::opened, base_, [this] { base_->setCurrentIndex(0); });
  connect(&workbench.selection(), &Selection::changed, this, [this] {
    if (const int row = markSelection(); row > 0)
      edit()->scrollTo(row);
  });
}

QWidget* DiffView::makeColumn(Side side) {
  auto* text = new CodeEdit(side == Side::Before ? "Before" : "After");
  text->setReadOnly(true);
  text->setFolding(CodeEdit::NoFoldStyle, CodeEdit::FoldMargin);
  text->setMarginType(CodeEdit::NumberMargin, CodeEdit::TextMarginRightJustified);
  text->setMarginType(CodeEdit::SignMargin, CodeEdit::SymbolMarginDefaultBackgroundColor);
  text->setMarginWidth(CodeEdit::SignMargin, 6);
  text->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  text->setScrollWidthTracking(false);
  auto* navigator = new NameNavigator(text);
  columns_[static_cast<size_t>(side)] = {text, navigator};
  connect(text, &CodeEdit::viewportChanged, this, &DiffView::decorateVisibleRows);
  connect(text, &CodeEdit::userMoved, this, [this, side] { selectAtCursor(side); });

  auto* half = new QWidget;
  QVBoxLayout* column = tightColumn(half);
  QHBoxLayout* strip = addStrip(column);
  if (side == Side::Before) {
    strip->addWidget(plainLabel("Compare with", "faint"));
    strip->addWidget(base_, 1);
  } else {
    title_->setMinimumWidth(1);
    strip->addWidget(title_, 1);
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

void DiffView::listSteps() {
  // The first entry follows the current step. Entry k + 1 is step k.
  QStringList titles{"The previous step"};
  // Of the many steps inside a pass, the first is the one to compare with.
  for (const Step& step :
       workbench().isInside() ? workbench().steps().first(1) : workbench().steps())
    if (step.hasIr)
      titles += titleOf(workbench().plan(), step.index);
  for (int entry = 0; entry < titles.size(); ++entry)
    entry < base_->count() ? base_->setItemText(entry, titles[entry])
                           : base_->addItem(titles[entry]);
  // During a run, the chosen step may be yet to come.
  if (!workbench().isRunning() && base_->currentIndex() >= titles.size())
    base_->setCurrentIndex(0);
  while (!workbench().isRunning() && base_->count() > titles.size())
    base_->removeItem(base_->count() - 1);
  if (!diff_ && base_->currentIndex() > 0 && base_->currentIndex() == workbench().steps().size())
    invalidate();
}

StepIndex DiffView::stepOn(Side side) const {
  const StepIndex step = workbench().current();
  if (side == Side::After)
    return step;
  return base_->currentIndex() > 0 ? StepIndex{base_->currentIndex() - 1}
                                   : std::max(step.previous(), StepIndex{});
}

void DiffView::showEvent(QShowEvent* event) {
  listSteps();
  CodePane::showEvent(event);
}

void DiffView::refresh() {
  const StepIndex base = stepOn(Side::Before);
  const StepIndex step = stepOn(Side::After);
  const auto show = [this](const DiffPtr& diff) {
    showDiff(diff);
    withNextPage([this, diff](StepIndex next, const PagePtr& page) {
      const bool followsStep = base_->currentIndex() == 0;
      if (!followsStep || next.previous() == workbench().current())
        compare(stepOn(followsStep ? Side::After : Side::Before),
                followsStep ? diff->after.page : diff->before.page, next, page,
                [](const DiffPtr&) {});
    });
  };
  if (const DiffPtr* known = diffs_.object({base.value, step.value}))
    return show(*known);
  // The engine can print one while the other is indexed.
  if (workbench().step(base) && workbench().step(base)->hasIr)
    workbench().requestPage(base, wanted(), [](const Result<PagePtr>&) {});
  withPage(step, [=, this](const PagePtr& after) {
    withPage(base, [=, this](const PagePtr& before) {
      showWaiting("Comparing…");
      compare(base, before, step, after, show);
    });
  });
}

void DiffView::compare(StepIndex base, const PagePtr& before, StepIndex step, const PagePtr& after,
                       const std::function<void(const DiffPtr&)>& use) {
  const std::pair steps(base.value, step.value);
  if (const DiffPtr* known = diffs_.object(steps))
    return use(*known);
  inBackground(
      wanted(),
      [before, after, texts = std::array{LoadedText::make(*edit()), LoadedText::make(*edit())}] {
        return makeLarge<AlignedDiff>(before, after, texts);
      },
      [this, steps, use](const DiffPtr& diff) {
        diffs_.insert(steps, new DiffPtr(diff),
                      diff->before.page->listing.text.size() +
                          diff->after.page->listing.text.size());
        use(diff);
      });
}

void DiffView::showDiff(DiffPtr diff) {
  const std::optional<int> screenRow =
      selectedRow_ > 0 ? edit()->rowOf(selectedRow_) : std::nullopt;
  diff_.reset();
  const size_t widest = std::max(diff->before.widestLine, diff->after.widestLine);
  for (const Side side : {Side::Before, Side::After}) {
    const auto& [text, navigator] = columns_[static_cast<size_t>(side)];
    text->showText(diff->half(side).text);
    navigator->setReferences(diff->half(side).references);
  }
  // The two scroll as one, so they need one range.
  for (const Column& column : columns_)
    column.edit->setScrollWidth(static_cast<int>(std::min<size_t>(widest, 10000) + 2) *
                                QFontMetrics(codeFont()).horizontalAdvance('0'));
  diff_ = std::move(diff);

  const StepIndex step = workbench().current();
  title_->setText(titleOf(workbench().plan(), step));
  const bool hasNoBase = step.value == 0 && base_->currentIndex() == 0;
  summary_->setText(
      hasNoBase ? "The first step"
      : diff_->changeStarts.empty()
          ? "No change"
          : QString("+%1 −%2 lines").arg(grouped(diff_->linesAdded), grouped(diff_->linesRemoved)));
  showContent();
  const int row = markSelection();
  moveToRow(row > 0 ? row : diff_->changeBeside(0, 1), row > 0 ? screenRow : std::nullopt);
  decorateVisibleRows();
}

void DiffView::decorateVisibleRows() {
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

void DiffView::decorateRow(int row) {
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
  // Between two different ops, what happens to be common means nothing.
  const auto isOp = [](const Token& token) { return token.kind == TokenKind::Op; };
  if (std::ranges::any_of(gone, isOp) || std::ranges::any_of(come, isOp))
    return;
  for (const Token& token : gone)
    editOn(Side::Before)->indicate(CodeEdit::RemovedText, token.text);
  for (const Token& token : come)
    editOn(Side::After)->indicate(CodeEdit::AddedText, token.text);
}

int DiffView::markSelection() {
  if (!diff_)
    return 0;
  selectedRow_ = 0;
  for (const Side side : {Side::Before, Side::After}) {
    const OpFinder& ops = diff_->half(side).page->ops;
    const ListedOp* op = ops.find(workbench().selection().chiefAt(stepOn(side)));
    const int row = op ? diff_->rowOf(side, op->line) : 0;
    std::vector<int> rows = ops.linesOf(workbench().selection().opsAt(stepOn(side)));
    for (int& line : rows)
      line = diff_->rowOf(side, line);
    editOn(side)->markSelectedLines(rows);
    if (row > 0 && (selectedRow_ == 0 || side == active_))
      selectedRow_ = row;
  }
  return selectedRow_;
}

void DiffView::moveToRow(int row, std::optional<int> screenRow) {
  if (row == 0)
    return;
  edit()->scrollTo(row, screenRow);
  // New text resets a view without a word from its scroll bar.
  const int top = edit()->firstVisibleLine();
  for (const Column& column : columns_) {
    column.edit->setFirstVisibleLine(top);
    column.edit->SendScintilla(CodeEdit::SCI_SETEMPTYSELECTION,
                               column.edit->positionFromLineIndex(row - 1, 0));
  }
}

void DiffView::goToChange(int direction) {
  if (const int row = diff_ ? diff_->changeBeside(edit()->cursorLine(), direction) : 0) {
    moveToRow(row, 3);
    selectAtCursor(diff_->lineAt(Side::After, row) > 0 ? Side::After : Side::Before);
  }
}

void DiffView::selectAtCursor(Side side) {
  active_ = side;
  if (!diff_)
    return;
  if (const ListedOp* op =
          diff_->half(side).page->listing.opAt(diff_->lineAt(side, edit()->cursorLine())))
    workbench().selection().pick({stepOn(side), {op->id}, op->source});
}

} // namespace passlens
