#include "widgets/headroom/headroom_view.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"

namespace passlens {

HeadroomView::HeadroomView(Workbench& workbench)
    : Pane(workbench), panel_(new FigurePanel("Headroom")) {
  QVBoxLayout* column = tightColumn(content());
  strip_ = addStrip(column);
  strip_->addWidget(
      plainLabel("For each limit of level 8K, the op that comes closest. Click it to go there.",
                 "faint"),
      1);
  column->addWidget(panel_, 1);
  setFocusProxy(panel_);

  connect(&workbench, &Workbench::runStarted, this, &HeadroomView::invalidate);
  connect(&workbench, &Workbench::targetChanged, this, &HeadroomView::invalidate);
  connect(&workbench, &Workbench::stepsChanged, this, [this] {
    if (!showsContent() || this->workbench().passSteps().size() == 1)
      invalidate();
  });
  connect(panel_, &FigurePanel::opChosen, this, [&workbench](const Subject& subject) {
    workbench.goToPass({});
    workbench.selection().pick({{}, {subject.op}, subject.source});
  });
}

void HeadroomView::addTools(const QList<QAction*>& actions) {
  addToolButtons(strip_, actions, Qt::ToolButtonIconOnly);
}

void HeadroomView::refresh() {
  showWaiting("Measuring…");
  if (!workbench().isInside() && !hasIr({}))
    return;
  workbench().passSession()->ask(protocol::AskDemands{{}, workbench().targetChoice()}, wanted(),
                                 [this](const Result<Demands>& demands) {
                                   if (!demands)
                                     return showMessage(sentence(demands.error().message));
                                   panel_->setFigure(figureOf(*demands));
                                   showContent();
                                 });
}

} // namespace passlens
