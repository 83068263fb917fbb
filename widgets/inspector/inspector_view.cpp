#include "widgets/inspector/inspector_view.h"

#include "core/client/files/code_lines.h"
#include "core/client/files/files.h"
#include "core/model/text/page.h"
#include "core/model/text/tokens.h"
#include "widgets/frame/controls.h"

#include <QBoxLayout>
#include <QTabBar>

namespace passlens {

InspectorView::InspectorView(Timeline& shown, TargetCheck& check)
    : Pane(shown), title_(elidedLabel("title")), tabs_(new QTabWidget), facts_(new FactsTree),
      history_(new HistoryTree), whyNot_(new WhyNotView(shown)),
      explain_(new ExplainView(shown, check)) {
  tabs_->addTab(facts_, "Op");
  tabs_->addTab(explain_, "Explain");
  tabs_->tabBar()->setProperty("role", "narrow");
  tabs_->tabBar()->setAccessibleName("Inspector");
  tabs_->addTab(history_, "History");
  tabs_->addTab(whyNot_, "Why not");
  QVBoxLayout* column = tightColumn(content());
  addStrip(column)->addWidget(title_);
  column->addWidget(tabs_);
  setFocusProxy(tabs_);

  connect(this, &Pane::currentStepChanged, this, &InspectorView::invalidate);
  connect(this, &Pane::problemsChanged, this, &InspectorView::invalidate);
  connect(this, &Pane::selectionChanged, this, &InspectorView::invalidate);
  // These connections are queued, since a pick rebuilds the rows while one is handling its click.
  connect(
      facts_, &FactsTree::opChosen, this,
      [this](OpId op) { timeline().selection().pick({timeline().current(), {op}}); },
      Qt::QueuedConnection);
  connect(
      history_, &HistoryTree::chosen, this,
      [this](const Pick& pick) {
        timeline().selection().pick(pick);
        timeline().goTo(pick.step);
      },
      Qt::QueuedConnection);
}

void InspectorView::showHistory() {
  tabs_->setCurrentWidget(history_);
  history_->setFocus();
}

void InspectorView::showExplanation() {
  tabs_->setCurrentWidget(explain_);
  explain_->setFocus();
}

void InspectorView::showWhyNot() {
  tabs_->setCurrentWidget(whyNot_);
  whyNot_->setFocus();
}

Task<> InspectorView::refresh() {
  const History& history = timeline().selection().history();
  const StepIndex step = timeline().current();
  if (history.relatives.isEmpty())
    co_return showMessage("Click an op in any view to see its types, attributes and history.");
  if (!hasIr(step))
    co_return;
  showWaiting("Following the op…");
  if (history.horizon < step)
    co_return;
  history_->showHistory(history, timeline());
  const OpId op = history.representativeAt(step);
  if (op == OpId::None) {
    const std::optional<StepIndex> lost = history.lostBy(step);
    title_->setText(lost ? QString("The op was lost at step %1").arg(lost->value)
                         : "Nothing of the op is in this step");
    facts_->clear();
    co_return showContent();
  }
  const auto details = co_await timeline().session()->ask(protocol::AskDetails{step, op});
  if (!details)
    co_return showMessage("The op cannot be shown: " + details.error().message + '.');
  co_await showOp(*details);
}

Task<> InspectorView::showOp(OpDetails op) {
  const Selection& selection = timeline().selection();
  const qsizetype others = selection.opsAt(timeline().current()).size() - 1;
  const QString title = others > 0 ? op.name + QString(" and %1 more").arg(others) : op.name;

  QList<Problem> problems;
  const QList<OpId> origins = selection.opsAt({});
  for (const Problem& problem : timeline().problems())
    if (problem.kind ? origins.contains(problem.subject.op) && problem.subject.source == op.source
                     : problem.subject.op == op.id)
      problems += problem;
  const QByteArray bytes = timeline().session()->config().source;
  // The lines of a recording or of bytecode are those of step 0.
  const Result<PagePtr> input = isBinary(bytes) ? co_await timeline().page({}) : Result<PagePtr>();
  const QString sourceLine =
      co_await inBackground([source = Source{bytes, {}, MappedFile::behind(bytes)},
                             page = input ? *input : nullptr, line = op.source.line] {
        const QByteArray& text = page ? page->listing.text : source.bytes;
        return stringOf(lineOf(viewOf(text), page || source.isText() ? line : 0).substr(0, 400))
            .trimmed();
      });
  const QStringList code = co_await inBackground(
      [places = op.codeLines, input = timeline().session()->config().fileName] {
        QStringList lines;
        for (const QString& place : places)
          lines += codeAt(place, input);
        return lines;
      });
  title_->setText(title);
  facts_->showOp(op, problems, sourceLine, code);
  showContent();
}

} // namespace passlens
