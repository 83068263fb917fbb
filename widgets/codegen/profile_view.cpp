#include "widgets/codegen/profile_view.h"

#include "core/model/common/words.h"
#include "core/render/heat.h"
#include "widgets/codegen/codegen_chooser.h"
#include "widgets/frame/controls.h"

#include <QHeaderView>
#include <QSplitter>

namespace passlens {
namespace {

QString summaryOf(const Profile& profile) {
  const Timing& timing = profile.timing;
  if (timing.failure)
    return "There is no time: " + timing.failure->message + '.';
  QStringList lines{timing.description()};
  if (const std::optional<Timing>& previous = profile.previous)
    lines +=
        "Against the previous " + preciseDuration(previous->median()) + ": " +
        speedTextOf(*previous, timing) +
        (previous->finishedLowering && !timing.finishedLowering ? ". Passlens finished its lowering"
                                                                : "");
  return lines.join(".\n") + ".\n" + (QStringList{profile.buildText()} + timing.notes).join(' ');
}

} // namespace

CodeEdit::Label labelOfShare(double share) {
  const float heat = heatOfShare(share);
  return {percent(share), heat < 0.4F   ? Severity::Remark
                          : heat < 0.8F ? Severity::Warning
                                        : Severity::Error};
}

ProfileView::ProfileView(Timeline& passes, Profiler& profiler, MachineCodeStore& machineCode,
                         RunSettings& settings)
    : Pane(passes), profiler_(profiler), step_(new QComboBox),
      summary_(wrappedLabel({}, "verdict")), table_(new QTreeWidget),
      assembly_(new MachineCodeView(passes, machineCode, MachineCodeView::Form::Brief)) {
  step_->setAccessibleName("Step to profile");
  step_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  step_->setMinimumContentsLength(8);
  styleAsList(table_, "Shares of the time");
  table_->setHeaderLabels({"Share", "Line", "Op"});
  table_->header()->setStretchLastSection(true);
  alignRight(table_->headerItem(), {0, 1});
  auto* shares = new QWidget;
  QVBoxLayout* column = tightColumn(shares);
  tools_ = addStrip(column);
  tools_->addWidget(step_, 1);
  addCodegenChooser(tools_, settings);
  column->addWidget(summary_);
  column->addWidget(table_, 1);
  auto* sides = new QSplitter;
  sides->addWidget(shares);
  sides->addWidget(assembly_);
  sides->setSizes({4500, 5500});
  tightColumn(content())->addWidget(sides);
  setFocusProxy(table_);

  connect(&profiler, &Profiler::changed, this, &ProfileView::invalidate);
  connect(this, &Pane::selectionChanged, this, &ProfileView::showSelection);
  connect(step_, &QComboBox::activated, this, [this](int index) {
    profiler_.setStep(index == 0 ? std::nullopt : std::optional(StepIndex{index - 1}));
  });
  connect(table_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
    const QList<OpShare> ops = profiler_.profile().value_or(Profile()).ops;
    if (const int index = table_->indexOfTopLevelItem(row); index >= 0 && index < ops.size())
      timeline().selection().pick({{}, {ops[index].op.subject.op}, ops[index].op.subject.source});
  });
}

void ProfileView::addTools(const QList<QAction*>& actions) {
  addToolButtons(tools_, actions, Qt::ToolButtonIconOnly);
}

void ProfileView::listSteps() {
  step_->clear();
  step_->addItem("The last step");
  for (StepIndex step; step.value < timeline().plan().size(); step = step.next())
    step_->addItem(timeline().titleOf(step));
  step_->setCurrentIndex(profiler_.step() ? profiler_.step()->value + 1 : 0);
}

Task<> ProfileView::refresh() {
  profiler_.request();
  showContent();
  listSteps();
  const QSignalBlocker quiet(table_);
  table_->clear();
  // The assembly is that of the last step.
  assembly_->setVisible(!profiler_.step() || profiler_.step() == timeline().lastReachable());
  if (profiler_.profile())
    showProfile(*profiler_.profile());
  else
    summary_->setText("Compiling and timing…");
  co_return;
}

void ProfileView::showProfile(const Profile& profile) {
  summary_->setText(summaryOf(profile));
  for (const auto& [op, share] : profile.ops)
    alignRight(new QTreeWidgetItem(
                   table_, {percent(share), QString::number(op.subject.source.line), op.name}),
               {0, 1});
  if (profile.unattributed > 0) {
    auto* rest = new QTreeWidgetItem(table_, {percent(profile.unattributed), "", "in no known op"});
    alignRight(rest, {0});
    rest->setDisabled(true);
  }
  table_->header()->resizeSections(QHeaderView::ResizeToContents);
  assembly_->favour(profile.ops.value(0).op.subject.source);
  showSelection();
}

void ProfileView::showSelection() {
  const QList<OpShare> ops = profiler_.profile().value_or(Profile()).ops;
  const auto found =
      std::ranges::find(ops, timeline().selection().source(),
                        [](const OpShare& entry) { return entry.op.subject.source; });
  const QSignalBlocker quiet(table_);
  table_->setCurrentItem(
      found == ops.end() ? nullptr : table_->topLevelItem(static_cast<int>(found - ops.begin())));
}

} // namespace passlens
