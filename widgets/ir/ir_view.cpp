#include "widgets/ir/ir_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

namespace passlens {

IrView::IrView(Timeline& shown)
    : CodePane(shown), title_(elidedLabel("title")), remark_(elidedLabel("faint")),
      doubt_(wrappedLabel({}, "remark")), edit_(new CodeEdit("IR")),
      names_(new NameNavigator(edit_)) {
  edit_->setReadOnly(true);
  QVBoxLayout* column = tightColumn(content());
  QHBoxLayout* strip = addStrip(column);
  strip->addWidget(title_, 3);
  strip->addWidget(remark_, 1);
  column->addWidget(edit_, 1);
  column->addWidget(doubt_);
  column->addWidget(names_);
  column->addWidget(findBar());
  setFocusProxy(edit_);

  connect(this, &Pane::currentStepChanged, this, [this] {
    page_.reset();
    invalidate();
  });
  for (const auto change : {&Pane::restarted, &Pane::functionChanged})
    connect(this, change, this, [this] {
      page_.reset();
      texts_.clear();
    });
  for (const auto change : {&Pane::startedOver, &Pane::functionChanged})
    connect(this, change, this, [this] { startsAtTop_ = true; });
  names_->hover().typeOf = std::bind_front(&IrView::typeOf, this);
  connect(this, &Pane::problemsChanged, this, &IrView::showProblems);
  connect(this, &Pane::selectionChanged, this, [this] { showSelection({}); });
  connect(this, &Pane::problemShown, this, [this] { showSelection({}); });
  connect(edit_, &CodeEdit::userMoved, this, &IrView::selectAtCursor);
}

Task<> IrView::refresh() {
  const StepIndex step = timeline().current();
  const PagePtr page = co_await pageOf(step);
  if (!page)
    co_return;
  printAhead();
  showPage(page, co_await load(step, page));
  if (const auto [next, ahead] = co_await nextPage(); ahead)
    co_await load(next, ahead);
}

Task<LoadedTextPtr> IrView::load(StepIndex step, PagePtr page) {
  step = firstWithListingOf(timeline().steps(), step);
  if (const LoadedTextPtr* known = texts_.object(step.value))
    co_return *known;
  const LoadedTextPtr loaded = co_await inBackground([page, text = LoadedText::make()] {
    text->fill(page->listing.text);
    return text;
  });
  texts_.insert(step.value, new LoadedTextPtr(loaded), page->listing.text.size());
  co_return loaded;
}

void IrView::showPage(const PagePtr& page, const LoadedTextPtr& text) {
  const std::optional<int> selectedRow =
      selectedLine_ > 0 ? edit_->rowOf(selectedLine_) : std::nullopt;
  const int top = std::exchange(startsAtTop_, false) ? 0 : edit_->firstVisibleLine();
  page_ = page;
  const StepIndex step = timeline().current();
  title_->setText(timeline().titleOf(step));
  doubt_->setText(timeline().step(step)->doubts.description());
  doubt_->setHidden(doubt_->text().isEmpty());
  remark_->setText(timeline().source().isForReadingOnly() ? "for reading only"
                   : timeline().source().failsToParse     ? "does not parse; shown as it is written"
                   : timeline().step(step)->stopsRun()
                       ? "failed; the IR is in generic form, as it was left"
                       : timeline().plan()[step.value].options);
  // A step that changed nothing keeps its folds.
  constexpr qsizetype mostCompared = 2 << 20;
  if (page->listing.text.size() > mostCompared || edit_->bytes() != viewOf(page->listing.text))
    edit_->showText(text);
  names_->setReferences({page, &page->references});
  showContent();
  showProblems();
  showLabels();
  edit_->setFirstVisibleLine(top);
  showSelection(selectedRow);
}

void IrView::showProblems() {
  if (!page_)
    return;
  QList<std::pair<Position, Problem>> placed;
  for (const Problem& problem : timeline().problems()) {
    // A finding stays with its op for as long as the op is there.
    const ListedOp* op = problem.kind || problem.step == timeline().current()
                             ? page_->ops.find(problem.subject.op)
                             : nullptr;
    if (op)
      placed.emplaceBack(Position{op->line, 0}, problem);
  }
  // A label and a message must not share a line's annotation.
  edit_->gaps().set({});
  edit_->showProblems(placed);
  problemLines_.clear();
  for (const auto& [position, problem] : placed)
    problemLines_.insert(position.line);
  foldConstants();
}

void IrView::setLabels(const std::map<OpId, CodeEdit::Label>& labels) {
  labels_ = labels;
  showLabels();
}

void IrView::showLabels() {
  std::map<int, CodeEdit::Label> byLine;
  // A later step has many ops for one of the user's, and the time is not divided among them.
  if (page_ && !labels_.empty() && !timeline().source().hasRewriteSteps &&
      firstWithListingOf(timeline().steps(), timeline().current()).value == 0)
    for (const auto& [op, label] : labels_)
      if (const ListedOp* listed = page_->ops.find(op))
        byLine[listed->line] = label;
  edit_->showLabels(byLine);
}

void IrView::setFoldsConstants(bool folds) {
  foldsConstants_ = folds;
  showProblems();
}

void IrView::foldConstants() {
  constexpr int fewestFolded = 4;
  const QList<ListedOp>& ops = page_->listing.ops;
  const auto isFoldable = [&](qsizetype index) {
    return index + 1 < ops.size() && ops[index].isConstant() &&
           ops[index + 1].line > ops[index].line && !problemLines_.contains(ops[index].line);
  };
  std::vector<LineGaps::Gap> gaps;
  // The first constant of a run stays in view.
  for (qsizetype first = 0; foldsConstants_ && first < ops.size(); ++first) {
    int count = 0;
    while (isFoldable(first + count) && ops[first + count].line == ops[first].line + count)
      ++count;
    if (count > fewestFolded)
      gaps.push_back(
          {ops[first].line + 1, ops[first].line + count - 1, counted(count - 1, "more constant")});
    first += std::max(count - 1, 0);
  }
  edit_->gaps().set(gaps);
}

Task<QString> IrView::typeOf(int line, QString value) {
  const ListedOp* op =
      page_ && timeline().source().parsesSteps ? page_->listing.opAt(line) : nullptr;
  if (!op)
    co_return QString();
  const auto details =
      co_await timeline().session()->ask(protocol::AskDetails{timeline().current(), op->id});
  QMap<QString, QString> types;
  for (const Fact& fact : details ? details->operands + details->results : QList<Fact>())
    if (fact.name.section('#', 0, 0) == value)
      types[fact.name] = fact.text;
  co_return types.values().join(", ");
}

void IrView::showSelection(std::optional<int> row) {
  if (!page_)
    return;
  const Selection& selection = timeline().selection();
  const ListedOp* op = page_->ops.find(selection.representativeAt(timeline().current()));
  selectedLine_ = op ? op->line : 0;
  edit_->markSelectedLines(page_->ops.linesOf(selection.opsAt(timeline().current())));
  if (op && (row || page_->listing.opAt(edit_->cursorLine()) != op)) {
    edit_->scrollTo(op->line, row);
    edit_->SendScintilla(CodeEdit::SCI_SETEMPTYSELECTION,
                         edit_->positionFromLineIndex(op->line - 1, 0));
  }
}

void IrView::selectAtCursor() {
  if (const ListedOp* op = page_ ? page_->listing.opAt(edit_->cursorLine()) : nullptr)
    timeline().selection().pick({timeline().current(), {op->id}, op->source});
}

} // namespace passlens
