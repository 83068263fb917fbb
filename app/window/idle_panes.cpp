#include "app/window/idle_panes.h"

#include <QLayout>
#include <QTabBar>

namespace passlens {

IdlePanes::IdlePanes(QMainWindow& views, TimelineStack& timelines, QDockWidget* inspector,
                     QDockWidget* details)
    : QObject(&views), views_(views), timelines_(timelines), inspector_(inspector),
      details_(details), tabs_(qobject_cast<QTabWidget*>(details->widget())) {
  connect(&timelines, &TimelineStack::changed, this, &IdlePanes::fit);
  connect(&timelines.passes(), &Timeline::problemsChanged, this, &IdlePanes::fit);
  connect(&timelines.passes(), &Timeline::ended, this, &IdlePanes::fit);
  connect(tabs_, &QTabWidget::currentChanged, this, &IdlePanes::fit);
  // A click on the tab that is in front opens or closes the empty list.
  connect(tabs_, &QTabWidget::tabBarClicked, this, [this](int tab) {
    wantsProblems_ = tab == 0 && detailsHeight_ > 0;
    fit();
  });
}

void IdlePanes::whileShown(const std::function<void()>& use) {
  const bool wasPaused = std::exchange(isPaused_, true);
  setInspectorIdle(false);
  setDetailsIdle(false);
  use();
  isPaused_ = wasPaused;
  fit();
}

void IdlePanes::wantInspector() {
  wantsInspector_ = true;
  fit();
}

void IdlePanes::wantProblems() {
  wantsProblems_ = true;
  fit();
}

void IdlePanes::startOver() {
  wantsInspector_ = wantsProblems_ = hasProblems_ = false;
  fit();
}

void IdlePanes::fit() {
  Timeline& timeline = timelines_.top();
  // Neither pane comes and goes with each run while the user types.
  wantsInspector_ |= !timeline.selection().lastPick().ops.isEmpty() ||
                     !timeline.selection().history().relatives.isEmpty();
  hasProblems_ = !timeline.problems().isEmpty() || (hasProblems_ && timeline.isRunning());
  if (isPaused_ || !views_.isVisible())
    return;
  setInspectorIdle(!wantsInspector_);
  setDetailsIdle(tabs_->currentIndex() == 0 && !hasProblems_ && !wantsProblems_);
}

void IdlePanes::setInspectorIdle(bool isIdle) {
  if (isIdle == isInspectorIdle_ || (isIdle && inspector_->isHidden()))
    return;
  isInspectorIdle_ = isIdle;
  inspector_->setHidden(isIdle);
  views_.layout()->activate();
}

void IdlePanes::setDetailsIdle(bool areIdle) {
  if (areIdle == (detailsHeight_ > 0))
    return;
  if (areIdle) {
    views_.layout()->activate();
    detailsHeight_ = std::max(details_->height(), views_.height() / 8);
    return tabs_->setFixedHeight(tabs_->tabBar()->sizeHint().height());
  }
  tabs_->setMinimumHeight(0);
  tabs_->setMaximumHeight(QWIDGETSIZE_MAX);
  details_->layout()->activate();
  views_.resizeDocks({details_}, {std::exchange(detailsHeight_, 0)}, Qt::Vertical);
  views_.layout()->activate();
}

} // namespace passlens
