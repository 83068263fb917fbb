#include "widgets/ir/ir_view.h"

#include "widgets/frame/controls.h"

namespace passlens {

IrView::IrView(Workbench& workbench)
    : CodePane(workbench), title_(plainLabel({}, "title")), remark_(elidedLabel("faint")),
      edit_(new CodeEdit("IR")), names_(new NameNavigator(edit_)) {
  edit_->setReadOnly(true);
  QVBoxLayout* column = tightColumn(content());
  QHBoxLayout* strip = addStrip(column);
  strip->addWidget(title_);
  strip->addWidget(remark_, 1);
  column->addWidget(edit_, 1);
  column->addWidget(names_);
  column->addWidget(findBar());
  setFocusProxy(edit_);

  connect(&workbench, &Workbench::currentChanged, this, [this] {
    page_.reset();
    invalidate();
  });
  connect(&workbench, &Workbench::runStarted, this, [this] {
    page_.reset();
    texts_.clear();
  });
  connect(&workbench, &Workbench::problemsChanged, this, &IrView::showProblems);
  connect(&workbench.selection(), &Selection::changed, this, [this] { showSelection({}); });
  connect(&workbench, &Workbench::problemShown, this, [this] { showSelection({}); });
  connect(edit_, &CodeEdit::userMoved, this, &IrView::selectAtCursor);
}

void IrView::refresh() {
  const StepIndex step = workbench().current();
  withPage(step, [this, step](const PagePtr& page) {
    printAhead();
    load(step, page, [this, page](const LoadedTextPtr& text) {
      showPage(page, text);
      withNextPage([this](StepIndex next, const PagePtr& nextPage) {
        load(next, nextPage, [](const LoadedTextPtr&) {});
      });
    });
  });
}

void IrView::load(StepIndex step, const PagePtr& page,
                  const std::function<void(const LoadedTextPtr&)>& use) {
  step = firstWithListingOf(workbench().steps(), step);
  if (const LoadedTextPtr* known = texts_.object(step.value))
    return use(*known);
  inBackground(
      wanted(),
      [page, text = LoadedText::make()] {
        text->fill(page->listing.text);
        return text;
      },
      [this, step, page, use](const LoadedTextPtr& text) {
        texts_.insert(step.value, new LoadedTextPtr(text), page->listing.text.size());
        use(text);
      });
}

void IrView::showPage(const PagePtr& page, const LoadedTextPtr& text) {
  const std::optional<int> selectedRow =
      selectedLine_ > 0 ? edit_->rowOf(selectedLine_) : std::nullopt;
  const int top = edit_->firstVisibleLine();
  page_ = page;
  const StepIndex step = workbench().current();
  title_->setText(titleOf(workbench().plan(), step));
  remark_->setText(workbench().reading().kind == InputKind::Foreign ? "for reading only"
                   : workbench().step(step)->stopsRun()
                       ? "failed; the IR is in generic form, as it was left"
                       : workbench().plan()[step.value].options);
  // A step that changed nothing keeps its folds.
  constexpr qsizetype mostCompared = 2 << 20;
  if (page->listing.text.size() > mostCompared || edit_->bytes() != viewOf(page->listing.text))
    edit_->showText(text);
  names_->setReferences({page, &page->references});
  showContent();
  showProblems();
  edit_->setFirstVisibleLine(top);
  showSelection(selectedRow);
}

void IrView::showProblems() {
  if (!page_)
    return;
  QList<std::pair<Position, Problem>> placed;
  for (const Problem& problem : workbench().problems()) {
    // A finding stays with its op for as long as the op is there.
    const ListedOp* op = problem.kind || problem.step == workbench().current()
                             ? page_->ops.find(problem.subject.op)
                             : nullptr;
    if (op)
      placed.emplaceBack(Position{op->line, 0}, problem);
  }
  edit_->showProblems(placed);
}

void IrView::showSelection(std::optional<int> row) {
  if (!page_)
    return;
  const Selection& selection = workbench().selection();
  const ListedOp* op = page_->ops.find(selection.chiefAt(workbench().current()));
  selectedLine_ = op ? op->line : 0;
  edit_->markSelectedLines(page_->ops.linesOf(selection.opsAt(workbench().current())));
  if (op && (row || page_->listing.opAt(edit_->cursorLine()) != op)) {
    edit_->scrollTo(op->line, row);
    edit_->SendScintilla(CodeEdit::SCI_SETEMPTYSELECTION,
                         edit_->positionFromLineIndex(op->line - 1, 0));
  }
}

void IrView::selectAtCursor() {
  if (const ListedOp* op = page_ ? page_->listing.opAt(edit_->cursorLine()) : nullptr)
    workbench().selection().pick({workbench().current(), {op->id}, op->source});
}

} // namespace passlens
