#include "widgets/inspector/why_not_view.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/theme.h"

namespace passlens {

WhyNotView::WhyNotView(Workbench& workbench) : Pane(workbench), list_(new QListWidget) {
  list_->setAccessibleName("Patterns that did not apply");
  list_->setFrameShape(QFrame::NoFrame);
  list_->setWordWrap(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setVerticalScrollMode(QListView::ScrollPerPixel);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  tightColumn(content())->addWidget(list_);
  setFocusProxy(list_);
  connect(&workbench, &Workbench::currentChanged, this, &WhyNotView::invalidate);
  connect(&workbench.selection(), &Selection::changed, this, &WhyNotView::invalidate);
}

void WhyNotView::refresh() {
  const StepIndex step = workbench().currentPass();
  if (!workbench().canEnter(step))
    return showMessage(
        "This step has no patterns to show. Go to the pass that should have rewritten the op.");
  const PassSpec pass = workbench().passPlan()[step.value];
  const OpId op =
      workbench().selection().chiefAt(workbench().isInside() ? StepIndex() : step.previous());
  if (workbench().passSteps()[step.value].killedEngine() || op == OpId::None)
    return showMessage(op == OpId::None ? "The op was not there before this pass."
                                        : "This pass does not finish.");
  showWaiting("Trying " + pass.name + " again…");
  workbench().passSession()->ask(protocol::AskWhyNot{step.previous(), pass, op}, wanted(),
                                 [this, pass](const Result<QList<Rewrite>>& refusals) {
                                   refusals ? showRefusals(*refusals, pass.name)
                                            : showMessage(sentence(refusals.error().message));
                                 });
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
