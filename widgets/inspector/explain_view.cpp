#include "widgets/inspector/explain_view.h"

#include "widgets/frame/controls.h"

namespace passlens {

ExplainView::ExplainView(Timeline& shown, TargetCheck& check)
    : Pane(shown), check_(check), chooser_(new QComboBox),
      panel_(new FigurePanel("Picture of the op")), formula_(wrappedLabel({}, "remark")) {
  chooser_->setAccessibleName("Stage to explain");
  chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  chooser_->setMinimumContentsLength(8);
  // A height that followed the text would move the picture under the mouse.
  formula_->setFixedHeight((2 * fontMetrics().lineSpacing()) + 10);
  QVBoxLayout* column = tightColumn(content());
  strip_ = addStrip(column);
  strip_->addWidget(chooser_, 1);
  column->addWidget(panel_, 1);
  column->addWidget(formula_);
  setFocusProxy(panel_);

  const auto forgetChoice = [this] { chosen_ = stage_ = {}; };
  connect(this, &Pane::currentStepChanged, this, forgetChoice);
  connect(this, &Pane::picked, this, forgetChoice);
  connect(this, &Pane::currentStepChanged, this, &ExplainView::invalidate);
  connect(&check, &TargetCheck::changed, this, &ExplainView::invalidate);
  connect(this, &Pane::selectionChanged, this, &ExplainView::invalidate);
  connect(chooser_, &QComboBox::activated, this, [this](int index) {
    chosen_ = chooser_->currentText();
    panel_->setFigure(figures_[index]);
  });
  connect(panel_, &FigurePanel::pointedAt, this, [this](const QString& formula) {
    formula_->setText(formula);
    formula_->setVisible(!formula.isEmpty());
  });
}

void ExplainView::addTools(const QList<QAction*>& actions) {
  addToolButtons(strip_, actions, Qt::ToolButtonIconOnly);
}

void ExplainView::showStage(const QString& stage) {
  chosen_.clear();
  stage_ = stage;
  invalidate();
}

Task<> ExplainView::refresh() {
  const History& history = timeline().selection().history();
  if (history.relatives.isEmpty())
    co_return showMessage("Click an op in any view to see what each stage does to it.");
  showWaiting("Drawing…");
  if (history.horizon.value < 0)
    co_return;
  const auto figures = co_await timeline().session()->ask(protocol::AskFigures{
      history.horizon, history, timeline().current(), timeline().plan(), check_.choice()});
  figures ? showFigures(*figures)
          : showMessage("The op cannot be drawn: " + figures.error().message + '.');
}

void ExplainView::showFigures(const QList<Figure>& figures) {
  if (!stage_.isEmpty() && std::ranges::count(figures, stage_, &Figure::stage) == 0)
    return showMessage("No pass of this run has bufferized this op, or copied for it.");
  if (figures.isEmpty())
    return showMessage("There are pictures of TOSA ops, slices of pads, linalg ops and math "
                       "functions, in IR that verifies.");
  figures_ = figures;
  chooser_->clear();
  for (const Figure& figure : figures)
    chooser_->addItem(figure.step.value == 0
                          ? figure.title
                          : figure.title + QString(" (step %1)").arg(figure.step.value));
  const StepIndex step = timeline().current();
  chooser_->setCurrentIndex(static_cast<int>(fittestFigure(
      figures, step, stage_.isEmpty() ? timeline().plan().value(step.value).stage : stage_,
      timeline().selection().history().representativeAt(step))));
  chooser_->setCurrentText(chosen_);
  panel_->setFigure(figures[chooser_->currentIndex()]);
  showContent();
}

} // namespace passlens
