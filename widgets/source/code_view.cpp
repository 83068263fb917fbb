#include "widgets/source/code_view.h"

#include "core/client/files/code_lines.h"
#include "widgets/frame/controls.h"

namespace passlens {

CodeView::CodeView(Timeline& shown) : Pane(shown), edit_(new CodeEdit("Code")) {
  edit_->setSyntax(CodeEdit::Syntax::Plain);
  edit_->setReadOnly(true);
  tightColumn(content())->addWidget(edit_);
  setFocusProxy(edit_);
  connect(&shown, &Timeline::inputInfoChanged, this, &CodeView::invalidate);
  connect(this, &Pane::selectionChanged, this, &CodeView::showSelection);
  connect(edit_, &CodeEdit::userMoved, this,
          [this] { selecting_.start(selectLine(edit_->cursorLine())); });
}

Task<> CodeView::refresh() {
  const QString& path = timeline().inputInfo().codeFile;
  const QByteArray code =
      path.isEmpty() ? QByteArray() : codeIn(path, timeline().session()->config().fileName);
  if (code.isEmpty())
    co_return showMessage(path.isEmpty()
                              ? "The ops of this recording name no source file."
                              : "The recording's ops come from " + path +
                                    ".\nPut that file beside the recording to see it here.");
  edit_->setBytes(code);
  showContent();
  showSelection();
}

void CodeView::showSelection() {
  const int line = timeline().inputInfo().codeLines.value(timeline().selection().source().line);
  edit_->markSelectedLines({line});
  if (line > 0 && !edit_->hasFocus())
    edit_->scrollTo(line);
}

Task<> CodeView::selectLine(int line) {
  const Result<PagePtr> input = co_await timeline().page({});
  Pick pick;
  for (const ListedOp& op : input ? (*input)->listing.ops : QList<ListedOp>()) {
    if (timeline().inputInfo().codeLines.value(op.source.line) != line)
      continue;
    pick.ops += op.id;
    pick.source = pick.source ? pick.source : op.source;
  }
  if (!pick.ops.isEmpty())
    timeline().selection().pick(pick);
}

} // namespace passlens
