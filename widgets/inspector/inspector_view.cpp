#include "widgets/inspector/inspector_view.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"
#include "widgets/frame/controls.h"

#include <QBoxLayout>
#include <QTabBar>

namespace passlens {

InspectorView::InspectorView(Workbench& workbench)
    : Pane(workbench), title_(elidedLabel("title")), tabs_(new QTabWidget), facts_(new FactsTree),
      history_(new HistoryTree), whyNot_(new WhyNotView(workbench)),
      explain_(new ExplainView(workbench)) {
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

  connect(&workbench, &Workbench::currentChanged, this, &InspectorView::invalidate);
  connect(&workbench, &Workbench::problemsChanged, this, &InspectorView::invalidate);
  connect(&workbench.selection(), &Selection::changed, this, &InspectorView::invalidate);
  // Later, since the rows are made anew while one of them is handling its click.
  connect(
      facts_, &FactsTree::opChosen, this,
      [&workbench](OpId op) { workbench.selection().pick({workbench.current(), {op}}); },
      Qt::QueuedConnection);
  connect(
      history_, &HistoryTree::chosen, this,
      [&workbench](const Pick& pick) {
        workbench.selection().pick(pick);
        workbench.goTo(pick.step);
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

void InspectorView::refresh() {
  const History& history = workbench().selection().history();
  const StepIndex step = workbench().current();
  if (history.relatives.isEmpty())
    return showMessage("Click an op in any view to see its types, attributes and history.");
  if (!hasIr(step))
    return;
  showWaiting("Following the op…");
  if (history.horizon < step)
    return;
  history_->showHistory(history, workbench().plan(), step);
  const OpId op = history.chiefAt(step);
  if (op == OpId::None) {
    title_->setText("Nothing of the op is in this step");
    facts_->clear();
    return showContent();
  }
  workbench().session()->ask(
      protocol::AskDetails{step, op}, wanted(), [this](const Result<OpDetails>& details) {
        details ? showOp(*details)
                : showMessage("The op cannot be shown: " + details.error().message + '.');
      });
}

void InspectorView::showOp(const OpDetails& op) {
  const Selection& selection = workbench().selection();
  const qsizetype others = selection.opsAt(workbench().current()).size() - 1;
  const QString title = others > 0 ? op.name + QString(" and %1 more").arg(others) : op.name;

  QList<Problem> problems;
  const QList<OpId> origins = selection.opsAt({});
  for (const Problem& problem : workbench().problems())
    if (problem.kind ? origins.contains(problem.subject.op) && problem.subject.source == op.source
                     : problem.subject.op == op.id)
      problems += problem;
  inBackground(
      wanted(),
      [source = workbench().document().source(), line = op.source.line] {
        const std::string_view text = lineOf(viewOf(source.bytes), source.isBytecode() ? 0 : line);
        return stringOf(text.substr(0, 400)).trimmed();
      },
      [this, op, problems, title](const QString& sourceLine) {
        title_->setText(title);
        facts_->showOp(op, problems, sourceLine);
        showContent();
      });
}

} // namespace passlens
