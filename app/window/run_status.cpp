#include "app/window/run_status.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"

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
  connect(&workbench.passes(), &Timeline::restarted, &patience_, qOverload<>(&QTimer::start));
  connect(&workbench.timelines(), &TimelineStack::changed, this, &RunStatus::showState);
  connect(&workbench.profiler(), &Profiler::busyChanged, this, &RunStatus::showState);
  connect(&workbench.machineCode(), &MachineCodeStore::busyChanged, this, &RunStatus::showState);
  connect(&workbench.results(), &ExecutionResults::changed, this, &RunStatus::showState);
}

void RunStatus::showState() {
  if (!workbench_.timeline().session())
    return;
  const Plan plan = workbench_.passes().plan();
  const int pass = workbench_.passes().current().value;
  QStringList parts{QString("Step %1 of %2").arg(pass).arg(plan.size() - 1), plan.value(pass).name};
  if (workbench_.timelines().isInsidePass())
    parts << workbench_.timeline().titleOf(workbench_.timeline().current())
          << counted(workbench_.timeline().session()->rewrites().rewrites.size(), "rewrite") +
                 " in all";
  else if (const auto stage = workbench_.passes().backendStage())
    parts = {titleOf(*stage) + QString(" of step %1").arg(pass)};
  else if (const Step* step = workbench_.timeline().step({pass}))
    parts << (step->hasIr ? counted(step->ops, "op") : statusTextOf(*step)) << timeTextOf(*step);
  parts.removeAll("");
  step_->setText(parts.join("  ·  "));
  if (const Timeline& passes = workbench_.passes(); !passes.steps().isEmpty())
    version_->setText(passes.source().isForReadingOnly() ? "" : passes.inputInfo().nameOfMlir());

  const int done = static_cast<int>(workbench_.passes().steps().size());
  const QString activity = workbench_.timelines().isEntering() ? "Replaying the pass"
                           : workbench_.profiler().isBusy()    ? "Timing"
                           : workbench_.machineCode().isBusy() ? "Compiling"
                                                               : workbench_.results().activity();
  running_->setText(!workbench_.passes().isRunning() ? activity
                    : done == 0                      ? "Loading"
                                                     : "Running " + plan.value(done).name);
  // Nobody knows how long an execution will take.
  bar_->setMaximum(workbench_.passes().isRunning() ? static_cast<int>(plan.size()) : 0);
  bar_->setValue(done);
  progress_->setVisible((workbench_.passes().isRunning() && !patience_.isActive()) ||
                        !activity.isEmpty());
}

} // namespace passlens
