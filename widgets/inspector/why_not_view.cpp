#include "widgets/inspector/why_not_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/theme.h"

namespace passlens {

WhyNotView::WhyNotView(Timeline& shown) : Pane(shown), list_(new QListWidget) {
  list_->setAccessibleName("Patterns that did not apply");
  list_->setFrameShape(QFrame::NoFrame);
  list_->setWordWrap(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setVerticalScrollMode(QListView::ScrollPerPixel);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  tightColumn(content())->addWidget(list_);
  setFocusProxy(list_);
  connect(this, &Pane::currentStepChanged, this, &WhyNotView::invalidate);
  connect(this, &Pane::selectionChanged, this, &WhyNotView::invalidate);
}

Task<> WhyNotView::refresh() {
  const StepIndex step = timeline().current();
  if (!timeline().session()->canEnter(step))
    co_return showMessage(
        "This step has no patterns to show. Go to the pass that should have rewritten the op.");
  const PassSpec pass = timeline().plan()[step.value];
  const OpId op = timeline().selection().representativeAt(step.previous());
  if (timeline().steps()[step.value].killedEngine() || op == OpId::None)
    co_return showMessage(op == OpId::None ? "The op was not there before this pass."
                                           : "This pass does not finish.");
  showWaiting("Trying " + pass.name + " again…");
  const auto refusals =
      co_await timeline().session()->ask(protocol::AskWhyNot{step.previous(), pass, op});
  refusals ? showRefusals(*refusals, pass.name) : showMessage(sentence(refusals.error().message));
}

void WhyNotView::showRefusals(const QList<Rewrite>& refusals, const QString& pass) {
  if (refusals.isEmpty())
    return showMessage("No pattern of " + pass +
                       " refused this op: it has none for it, or the first applied.");
  list_->clear();
  for (const Rewrite& refusal : refusals) {
    auto* row = new QListWidgetItem(refusal.refusalText(), list_);
    row->setToolTip(plainToolTip(refusal.refusalText()));
    row->setForeground(refusal.reason.isEmpty() ? theme().faint : theme().text);
  }
  showContent();
}

} // namespace passlens
