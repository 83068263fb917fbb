#include "widgets/source/source_view.h"

#include "widgets/frame/controls.h"

#include <QScopedValueRollback>

namespace passlens {

SourceView::SourceView(Timeline& shown, Document& document)
    : CodePane(shown), document_(document), edit_(new SourceEdit),
      names_(new NameNavigator(edit_)) {
  QVBoxLayout* column = tightColumn(content());
  column->addWidget(edit_, 1);
  column->addWidget(names_);
  column->addWidget(findBar());
  setFocusProxy(edit_);

  connect(&document, &Document::opened, this, [this] {
    hasOtherFile_ = true;
    invalidate();
  });
  connect(&document, &Document::textChanged, this, [this] {
    if (!isPassingEditOn_)
      invalidate();
  });
  connect(this, &Pane::restarted, this, &SourceView::invalidate);
  connect(this, &Pane::problemsChanged, this,
          [this] { isVisible() ? showProblems() : invalidate(); });
  const auto followSelection = [this] { isVisible() ? showSelection() : invalidate(); };
  // A new run changes the selection too, which must not move the cursor of one who is typing.
  connect(this, &Pane::selectionChanged, this, [this, followSelection] {
    if (std::exchange(shownPlace_, timeline().selection().source()) !=
        timeline().selection().source())
      followSelection();
  });
  connect(this, &Pane::problemShown, this, followSelection);
  connect(edit_, &CodeEdit::textChanged, this, &SourceView::passEditOn);
  connect(edit_, &CodeEdit::userMoved, this, &SourceView::selectAtCursor);
}

Task<> SourceView::refresh() {
  const Source source = document_.source();
  if (!source.isText())
    co_return showMessage(source.isBytecode()
                              ? "This file is bytecode, so it has no text to edit.\n"
                                "Step 0 shows its IR, and File > Export writes it as text."
                              : "This is a binary file, so it has no text to show.");
  if (hasOtherFile_) {
    showWaiting("Loading the text…");
    co_await edit_->openFileText(source.bytes);
    hasOtherFile_ = isIndexed_ = false;
  } else if (source.bytes.constData() != taken_.constData() && edit_->fileText() != source.bytes) {
    const QScopedValueRollback taking(isTakingText_, true);
    edit_->setFileText(source.bytes);
  }
  taken_ = source.bytes;
  showText();
}

void SourceView::showText() {
  showContent();
  showProblems();
  edit_->showLabels(labels_);
  // While the user types, the cursor is what to keep in view.
  if (!edit_->hasFocus())
    showSelection();
  if (std::exchange(isIndexed_, true))
    return;
  // Until the first edit, the editor's text can be made again rather than copied on this thread.
  const bool isAsOpened = !edit_->isUndoAvailable() && !edit_->isRedoAvailable();
  indexing_.start(
      inBackground([isAsOpened,
                    text = isAsOpened ? taken_ : QByteArrayView(edit_->bytes()).toByteArray()] {
        return makeLarge<References>(viewOf(isAsOpened ? LongRuns().shorten(viewOf(text)) : text));
      }),
      [this](std::shared_ptr<const References> references) {
        names_->setReferences(std::move(references));
      });
}

void SourceView::passEditOn() {
  indexing_.cancel();
  isIndexed_ = false;
  names_->setReferences(nullptr);
  const QScopedValueRollback passing(isPassingEditOn_, true);
  if (!isTakingText_ && !hasOtherFile_)
    document_.edit(taken_ = edit_->fileText());
}

void SourceView::showProblems() {
  QList<std::pair<Position, Problem>> placed;
  for (const Problem& problem : timeline().problems())
    if (problem.subject.source)
      placed.emplaceBack(edit_->shownPosition(problem.subject.source), problem);
  edit_->showProblems(placed);
}

void SourceView::setLabels(const std::map<int, CodeEdit::Label>& labels) {
  edit_->showLabels(labels_ = labels);
}

void SourceView::showSelection() {
  const Position place = edit_->shownPosition(timeline().selection().source());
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
    timeline().selection().pick(
        {.source = edit_->filePosition(
             {edit_->cursorLine(), static_cast<int>(op->text.data() - line.data()) + 1})});
}

} // namespace passlens
