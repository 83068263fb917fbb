#include "app/window/run_status.h"

#include "core/model/words.h"
#include "widgets/frame/controls.h"
#include "widgets/frame/pane.h"

namespace passlens {

RunStatus::RunStatus(Workbench& workbench, QAction* stop)
    : workbench_(workbench), step_(plainLabel()), version_(plainLabel({}, "faint")),
      progress_(new QWidget), running_(plainLabel({}, "faint")), bar_(new QProgressBar) {
  bar_->setAccessibleName("Progress of the run");
  bar_->setTextVisible(false);
  bar_->setFixedWidth(140);
  auto* stopButton = new QToolButton;
  stopButton->setDefaultAction(stop);
  stopButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  auto* meter = new QHBoxLayout(progress_);
  meter->setContentsMargins({});
  meter->addWidget(running_);
  meter->addWidget(bar_);
  meter->addWidget(stopButton);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(8, 0, 8, 0);
  row->addWidget(step_, 1);
  row->addWidget(progress_);
  row->addWidget(version_);
  setFixedHeight(fontMetrics().height() + 10);
  progress_->hide();

  patience_.setSingleShot(true);
  patience_.setInterval(200);
  connect(&patience_, &QTimer::timeout, this, &RunStatus::showState);
  connect(&workbench, &Workbench::runStarted, &patience_, qOverload<>(&QTimer::start));
  connect(&workbench, &Workbench::stepsChanged, this, &RunStatus::showState);
}

void RunStatus::showState() {
  if (!workbench_.session())
    return;
  const Plan plan = workbench_.passPlan();
  const int pass = workbench_.currentPass().value;
  QStringList parts{QString("Step %1 of %2").arg(pass).arg(plan.size() - 1), plan.value(pass).name};
  if (workbench_.isInside())
    parts << titleOf(workbench_.plan(), workbench_.current())
          << counted(workbench_.session()->rewrites().rewrites.size(), "rewrite") + " in all";
  else if (const Step* step = workbench_.step({pass}))
    parts << (step->hasIr ? counted(step->ops, "op") : statusTextOf(*step)) << timeTextOf(*step);
  parts.removeAll("");
  step_->setText(parts.join("  ·  "));
  if (const QString& version = workbench_.session()->mlirVersion(); !version.isEmpty())
    version_->setText("MLIR " + version);

  const int done = static_cast<int>(workbench_.steps().size());
  const QString activity =
      workbench_.isEntering() ? "Replaying the pass" : workbench_.trials().activity();
  running_->setText(!workbench_.isRunning() ? activity
                    : done == 0             ? "Loading"
                                            : "Running " + plan.value(done).name);
  // Nobody knows how long an execution will take.
  bar_->setMaximum(workbench_.isRunning() ? static_cast<int>(plan.size()) : 0);
  bar_->setValue(done);
  progress_->setVisible((workbench_.isRunning() && !patience_.isActive()) || !activity.isEmpty());
}

} // namespace passlens
