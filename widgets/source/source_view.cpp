#include "widgets/source/source_view.h"

#include "widgets/frame/controls.h"

#include <QScopedValueRollback>

namespace passlens {

SourceView::SourceView(Workbench& workbench)
    : CodePane(workbench), edit_(new SourceEdit), names_(new NameNavigator(edit_)) {
  QVBoxLayout* column = tightColumn(content());
  column->addWidget(edit_, 1);
  column->addWidget(names_);
  column->addWidget(findBar());
  setFocusProxy(edit_);

  connect(&workbench.document(), &Document::opened, this, [this] {
    hasOtherFile_ = true;
    invalidate();
  });
  connect(&workbench.document(), &Document::textChanged, this, [this] {
    if (!isPassingEditOn_)
      invalidate();
  });
  connect(&workbench, &Workbench::runStarted, this, &SourceView::invalidate);
  connect(&workbench, &Workbench::problemsChanged, this,
          [this] { isVisible() ? showProblems() : invalidate(); });
  const auto followSelection = [this] { isVisible() ? showSelection() : invalidate(); };
  // A new run changes the selection too, which must not move the cursor of one who is typing.
  connect(&workbench.selection(), &Selection::changed, this, [this, followSelection] {
    if (std::exchange(shownPlace_, this->workbench().selection().source()) !=
        this->workbench().selection().source())
      followSelection();
  });
  connect(&workbench, &Workbench::problemShown, this, followSelection);
  connect(edit_, &CodeEdit::textChanged, this, &SourceView::passEditOn);
  connect(edit_, &CodeEdit::userMoved, this, &SourceView::selectAtCursor);
}

void SourceView::refresh() {
  const Source& source = workbench().document().source();
  if (!source.isText())
    return showMessage(source.isBytecode()
                           ? "This file is bytecode, so it has no text to edit.\n"
                             "Step 0 shows its IR, and File > Export writes it as text."
                           : "This is a binary file, so it has no text to show.");
  takeDocumentText();
  showContent();
  showProblems();
  // While the user types, the cursor is what to keep in view.
  if (!edit_->hasFocus())
    showSelection();
  inBackground(
      indexing_.renew(),
      [text = QByteArrayView(edit_->bytes()).toByteArray()] {
        return std::make_shared<const References>(viewOf(text));
      },
      [this](std::shared_ptr<const References> references) {
        names_->setReferences(std::move(references));
      });
}

void SourceView::takeDocumentText() {
  const QByteArray& text = workbench().document().source().bytes;
  const QScopedValueRollback taking(isTakingText_, true);
  if (std::exchange(hasOtherFile_, false))
    edit_->openFileText(text);
  else if (edit_->fileText() != text)
    edit_->setFileText(text);
}

void SourceView::passEditOn() {
  indexing_.drop();
  names_->setReferences(nullptr);
  const QScopedValueRollback passing(isPassingEditOn_, true);
  if (!isTakingText_)
    workbench().document().edit(edit_->fileText());
}

void SourceView::showProblems() {
  QList<std::pair<Position, Problem>> placed;
  for (const Problem& problem : workbench().problems())
    if (problem.subject.source)
      placed.emplaceBack(edit_->shownPosition(problem.subject.source), problem);
  edit_->showProblems(placed);
}

void SourceView::showSelection() {
  const Position place = edit_->shownPosition(workbench().selection().source());
  edit_->markSelectedLines({place.line});
  if (place && edit_->cursorLine() != place.line) {
    const std::string_view line = edit_->lineText(place.line);
    edit_->moveTo(static_cast<int>(line.data() - edit_->bytes().data() +
                                   std::min<size_t>(std::max(place.column - 1, 0), line.size())));
  } else if (place) {
    edit_->scrollTo(place.line);
  }
}

void SourceView::selectAtCursor() {
  const std::string_view line = edit_->lineText(edit_->cursorLine());
  const std::vector<Token> tokens = tokenize(line);
  const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
  if (op != tokens.end())
    workbench().selection().pick(
        {.source = edit_->filePosition(
             {edit_->cursorLine(), static_cast<int>(op->text.data() - line.data()) + 1})});
}

} // namespace passlens
