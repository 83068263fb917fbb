#include "widgets/headroom/headroom_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

namespace passlens {

HeadroomView::HeadroomView(Timeline& shown, TargetCheck& check)
    : Pane(shown), check_(check), panel_(new FigurePanel("Headroom")) {
  QVBoxLayout* column = tightColumn(content());
  strip_ = addStrip(column);
  strip_->addWidget(
      plainLabel("For each limit of level 8K, the op that comes closest. Click it to go there.",
                 "faint"),
      1);
  column->addWidget(panel_, 1);
  setFocusProxy(panel_);

  connect(this, &Pane::restarted, this, &HeadroomView::invalidate);
  connect(&check, &TargetCheck::changed, this, &HeadroomView::invalidate);
  connect(this, &Pane::stepsChanged, this, [this] {
    if (!showsContent() || timeline().steps().size() == 1)
      invalidate();
  });
  connect(panel_, &FigurePanel::opChosen, this, [this](const Subject& subject) {
    timeline().goTo({});
    timeline().selection().pick({{}, {subject.op}, subject.source});
  });
}

void HeadroomView::addTools(const QList<QAction*>& actions) {
  addToolButtons(strip_, actions, Qt::ToolButtonIconOnly);
}

Task<> HeadroomView::refresh() {
  showWaiting("Measuring…");
  if (!hasIr({}))
    co_return;
  const auto usage =
      co_await timeline().session()->ask(protocol::AskLevelUsage{{}, check_.choice()});
  if (!usage)
    co_return showMessage(sentence(usage.error().message));
  panel_->setFigure(figureOf(*usage));
  showContent();
}

} // namespace passlens
