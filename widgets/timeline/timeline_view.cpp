#include "widgets/timeline/timeline_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"
#include "widgets/timeline/wrapping_delegate.h"

#include <QEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace passlens {
namespace {

/// A row is a step, a group of steps, a compilation, or a stage of the back end.
enum RowRole { StepRole = Qt::UserRole, PartRole, IsStageRole };

std::optional<StepIndex> stepOf(const QTreeWidgetItem* item) {
  const QVariant step = item->data(0, StepRole);
  return step.isValid() ? std::optional(StepIndex{step.toInt()}) : std::nullopt;
}

void setFigures(QTreeWidgetItem* item, const QStringList& figures, const QColor& changeColour) {
  for (const int column :
       {TimelineView::OpsColumn, TimelineView::ChangeColumn, TimelineView::TimeColumn}) {
    item->setText(column, figures.value(column - 1));
    item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    item->setForeground(column,
                        column == TimelineView::ChangeColumn ? changeColour : theme().faint);
  }
}

void setBold(QTreeWidgetItem* item, bool isBold) {
  QFont weight = item->treeWidget()->font();
  weight.setBold(isBold);
  item->setFont(TimelineView::PassColumn, weight);
}

} // namespace

TimelineView::TimelineView(Timeline& timeline, const ExecutionResults& results)
    : timeline_(timeline), results_(results) {
  styleAsList(this, "Timeline");
  setRootIsDecorated(true);
  setIndentation(12);
  setTextElideMode(Qt::ElideMiddle);
  new WrappingDelegate(this);
  setHeaderLabels({"Pass", "Ops", "Change", "Time", "Result", "On"});
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(PassColumn, QHeaderView::Stretch);
  header()->setSectionResizeMode(ScopeColumn, QHeaderView::Fixed);
  header()->moveSection(ScopeColumn, 1);
  header()->setSectionsClickable(true);
  alignRight(headerItem(), {OpsColumn, ChangeColumn, TimeColumn});
  headerItem()->setToolTip(ChangeColumn, "Ops added or removed. ±0 is a change that kept their "
                                         "number. Click to rank the steps by it.");
  headerItem()->setToolTip(TimeColumn, "Click to rank the steps by time.");
  // A log can have thousands of steps, which come by the hundred a second.
  header()->setResizeContentsPrecision(0);
  due_.setSingleShot(true);
  due_.setInterval(150);
  connect(&due_, &QTimer::timeout, this, &TimelineView::showSteps);
  const auto showIfLong = [this] { isLong() ? showSteps() : void(); };
  connect(verticalScrollBar(), &QScrollBar::valueChanged, this, showIfLong);
  connect(&timeline, &Timeline::stepsChanged, this, [this] {
    if (!isLong() || filter_ != timeline_.filter() || layout_.plan != timeline_.plan() ||
        (!timeline_.isRunning() && currentItem() != currentRow()))
      showSteps();
    else if (!due_.isActive())
      due_.start();
  });
  for (const auto change : {&Timeline::currentChanged, &Timeline::backendStageChanged})
    connect(&timeline, change, this, [this] { scrollToItem(currentItem()); });
  // Rows that wrap anew can push the current one half out of sight.
  connect(
      verticalScrollBar(), &QScrollBar::rangeChanged, this,
      [this] {
        if (visualItemRect(currentItem()).intersects(viewport()->rect()))
          scrollToItem(currentItem());
      },
      Qt::QueuedConnection);
  connect(&timeline, &Timeline::startedOver, this, [this] {
    hasGoodRows_ = false;
    setOrder(StepOrder::AsRun);
  });
  connect(&results, &ExecutionResults::changed, this, &TimelineView::showSteps);
  connect(header(), &QHeaderView::sectionClicked, this, [this](int column) {
    const StepOrder order = column == ChangeColumn ? StepOrder::ByGrowth
                            : column == TimeColumn ? StepOrder::ByTime
                                                   : StepOrder::AsRun;
    setOrder(order == order_ ? StepOrder::AsRun : order);
  });
  connect(this, &QTreeWidget::currentItemChanged, this, &TimelineView::goToItem);
  for (const auto toggled : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed})
    connect(this, toggled, this, [this](QTreeWidgetItem* item) {
      fillRow(item);
      due_.start(0);
    });
}

void TimelineView::setOrder(StepOrder order) {
  if (std::exchange(order_, order) == order)
    return;
  headerItem()->setText(ChangeColumn, order == StepOrder::ByGrowth ? "Change ↓" : "Change");
  headerItem()->setText(TimeColumn, order == StepOrder::ByTime ? "Time ↓" : "Time");
  showSteps();
  order == StepOrder::AsRun ? scrollToItem(currentItem()) : scrollToTop();
  emit orderChanged();
}

QSize TimelineView::sizeHint() const {
  return {fontMetrics().horizontalAdvance("00  tosa-optional-decompositions  000  Change  000 ms") +
              90,
          400};
}

void TimelineView::changeEvent(QEvent* event) {
  QTreeWidget::changeEvent(event);
  if (event->type() == QEvent::PaletteChange)
    showSteps();
}

void TimelineView::resizeEvent(QResizeEvent* event) {
  QTreeWidget::resizeEvent(event);
  setColumnWidth(ScopeColumn, width() / 5);
  if (!layout_.ranking)
    scrollToItem(currentItem());
}

QModelIndex TimelineView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
  // Up and down go from step to step, over the rows of groups.
  if ((action != MoveUp && action != MoveDown) || !currentItem())
    return QTreeWidget::moveCursor(action, modifiers);
  QTreeWidgetItemIterator row(currentItem());
  do
    action == MoveDown ? ++row : --row;
  while (*row && !backendItems_.contains(*row) &&
         (!stepOf(*row) || (*row)->isHidden() || *stepOf(*row) > timeline_.lastReachable()));
  return *row ? indexFromItem(*row) : currentIndex();
}

void TimelineView::goToItem(QTreeWidgetItem* item) {
  if (!item || isUpdating_ || isStale_)
    return;
  if (const int part = item->data(0, PartRole).toInt(); part > 0) {
    // The rows are about to be rebuilt, while this one handles its click.
    if (part != layout_.part)
      QTimer::singleShot(0, this, [this, part] { emit partChosen(part); });
    return;
  }
  if (const qsizetype stage = backendItems_.indexOf(item); stage >= 0)
    return timeline_.goToBackend(backendStages[stage]);
  // A stage leads to its last step, and a pass to the first function that is shown.
  QTreeWidgetItem* row = item;
  for (int child = 0; !stepOf(item) && child < item->childCount(); ++child)
    if (item->data(0, IsStageRole).toBool() || (row == item && !item->child(child)->isHidden()))
      row = item->child(child);
  if (const auto step = stepOf(row))
    timeline_.goTo(*step);
}

TimelineView::Layout TimelineView::currentLayout() const {
  Layout layout{timeline_.plan(), timeline_.function()};
  if (timeline_.source().bringsPasses && timeline_.session()) {
    layout.parts = timeline_.inputInfo().parts;
    layout.part = std::max(timeline_.session()->config().loading.part, 1);
  }
  layout.hasBackend = timeline_.hasBackend() && order_ == StepOrder::AsRun;
  if (order_ != StepOrder::AsRun) {
    layout.ranking =
        rankSteps(timeline_.steps(), order_, std::bind_front(&Timeline::effectOf, &timeline_));
    layout.ranking->removeIf([&](StepIndex step) { return timeline_.isHidden(step); });
  }
  return layout;
}

QTreeWidgetItem* TimelineView::addStepRow(QTreeWidgetItem* parent, StepIndex step, bool isInGroup) {
  const PassSpec& pass = layout_.plan[step.value];
  auto* item = new QTreeWidgetItem(
      parent, {QString("%1  %2").arg(step.value).arg(isInGroup ? pass.scope : pass.name)});
  item->setData(0, StepRole, step.value);
  item->setText(ScopeColumn, isInGroup ? "" : pass.scope.section("::", -1));
  return stepItems_[step.value] = item;
}

void TimelineView::addRows(QTreeWidgetItem* parent, const std::vector<PassNode>& nodes,
                           bool isGroupOfPass) {
  for (const PassNode& node : nodes) {
    if (node.step) {
      addRows(addStepRow(parent, *node.step, isGroupOfPass), node.children, false);
    } else if (!node.isStage && !layout_.function.isEmpty()) {
      addRows(parent, node.children, false);
    } else {
      auto* group = new QTreeWidgetItem(parent, {node.title});
      group->setFlags(Qt::ItemIsEnabled);
      group->setData(0, IsStageRole, node.isStage);
      if (!node.isStage)
        group->setText(ScopeColumn, counted(std::ssize(node.children), "dump"));
      setBold(group, node.isStage);
      addRows(group, node.children, !node.isStage);
      group->setExpanded(node.isStage);
    }
  }
}

void TimelineView::rebuild() {
  stepItems_.fill(nullptr, layout_.plan.size());
  backendItems_.clear();
  clear();
  if (layout_.ranking) {
    for (const StepIndex step : *layout_.ranking)
      addStepRow(invisibleRootItem(), step, false);
    return;
  }
  QTreeWidgetItem* parent = invisibleRootItem();
  for (int part = 1; part <= layout_.parts.size(); ++part) {
    auto* row = new QTreeWidgetItem(this, {layout_.parts[part - 1]});
    row->setData(0, PartRole, part);
    row->setFlags(Qt::ItemIsEnabled);
    row->setFirstColumnSpanned(true);
    row->setToolTip(PassColumn,
                    plainToolTip(QString("Compilation %1: ").arg(part) + layout_.parts[part - 1]));
    setBold(row, part == layout_.part);
    parent = part == layout_.part ? row : parent;
  }
  addRows(parent, passTreeOf(layout_.plan), false);
  for (const BackendStage stage : backendStages)
    if (layout_.hasBackend)
      backendItems_ += new QTreeWidgetItem(parent, {titleOf(stage)});
  parent->setExpanded(true);
}

QTreeWidgetItem* TimelineView::currentRow() const {
  const std::optional<BackendStage> stage = timeline_.backendStage();
  return stage ? backendItems_.value(static_cast<qsizetype>(*stage)) : itemOf(timeline_.current());
}

bool TimelineView::showRowsUnder(QTreeWidgetItem* parent) {
  bool isAnyShown = false;
  for (int row = 0; row < parent->childCount(); ++row) {
    QTreeWidgetItem* item = parent->child(row);
    const auto step = stepOf(item);
    const bool isShown = showRowsUnder(item) || backendItems_.contains(item) ||
                         (step ? !timeline_.isHidden(*step) : item->data(0, PartRole).isValid());
    if (item->isHidden() == isShown)
      item->setHidden(!isShown);
    isAnyShown |= isShown;
  }
  return isAnyShown;
}

bool TimelineView::keepStaleRows() {
  const bool isBroken = hasGoodRows_ && timeline_.hasBrokenEdit();
  // Until the input has been read, it is not known whether it parses.
  isStale_ = isBroken || (hasGoodRows_ && timeline_.isRunning() && timeline_.steps().isEmpty());
  if (isBroken || !isStale_)
    headerItem()->setText(PassColumn, isBroken ? "Stale: the text does not parse" : "Pass");
  for (QTreeWidgetItemIterator row(this); isBroken && *row; ++row)
    (*row)->setForeground(PassColumn, theme().faint);
  hasGoodRows_ = isStale_ || (!timeline_.steps().isEmpty() && timeline_.steps()[0].hasIr &&
                              !timeline_.source().failsToParse);
  return isStale_;
}

void TimelineView::showSteps() {
  if (isUpdating_ || keepStaleRows())
    return;
  const QScopedValueRollback updating(isUpdating_, true);
  due_.setInterval(150);
  if (const Layout layout = currentLayout(); std::exchange(layout_, layout) != layout)
    rebuild();
  showRowsUnder(invisibleRootItem());
  bool hasAgreement = false;
  for (StepIndex index; index.value < layout_.plan.size(); index = index.next())
    hasAgreement |= results_.agreement(index).has_value();
  setColumnHidden(ResultColumn, !hasAgreement);
  setColumnHidden(ScopeColumn,
                  !layout_.function.isEmpty() ||
                      std::ranges::all_of(layout_.plan, &QString::isEmpty, &PassSpec::scope));
  if (QTreeWidgetItem* current = currentRow(); currentItem() != current) {
    if (current)
      current->setDisabled(false);
    setCurrentItem(current);
  }
  if (std::exchange(filter_, timeline_.filter()) != timeline_.filter())
    scrollToItem(currentItem(), PositionAtCenter);
  // In a long plan, only the rows from the top of the view on are filled in.
  QTreeWidgetItem* row = isLong() ? itemAt(0, 0) : nullptr;
  for (int rows = 0; row && rows < mostRowsFilled; row = itemBelow(row), ++rows)
    fillRow(row);
  for (QTreeWidgetItemIterator any(this); !isLong() && *any; ++any)
    fillRow(*any);
  // A small screen has no room for both the time and the result column.
  setColumnHidden(TimeColumn, timeline_.source().isLog() || (!isColumnHidden(ResultColumn) &&
                                                             width() < sizeHint().width() + 60));
}

void TimelineView::fillRow(QTreeWidgetItem* item) {
  if (isStale_)
    return;
  item->setForeground(ScopeColumn, theme().faint);
  if (const auto step = stepOf(item)) {
    showStep(item, *step);
    showAgreement(item, *step);
  } else if (backendItems_.contains(item)) {
    showBackendRow(item);
  } else if (!item->data(0, PartRole).isValid()) {
    showGroup(item);
  }
}

void TimelineView::showStep(QTreeWidgetItem* item, StepIndex index) {
  const Step* step = timeline_.step(index);
  // The steps that a pass ran come before its own.
  item->setDisabled(index > timeline_.lastReachable() && item->childCount() == 0);
  setBold(item, index.value > 0 && timeline_.selection().history().isTouchedBy(index));
  const PassSpec& spec = layout_.plan[index.value];
  const QString pass = textOf(spec) + (spec.scope.isEmpty() ? "" : "\non " + spec.scope);
  item->setToolTip(ScopeColumn, plainToolTip(spec.scope));
  if (!step) {
    const bool isRunning = timeline_.isRunning() && index.value == timeline_.steps().size();
    item->setIcon(PassColumn,
                  isRunning ? icon("clock", &Theme::accent) : icon("pending", &Theme::faint));
    item->setForeground(PassColumn, theme().faint);
    item->setToolTip(PassColumn, plainToolTip(pass));
    return setFigures(item, {"", isRunning ? "running" : ""}, theme().accent);
  }
  const StepEffect effect = timeline_.effectOf(index).value_or(StepEffect{.ops = -1});
  const bool isIdle = index.value > 0 && !effect.changed && step->status == StepStatus::Ok;
  const QString change = step->status != StepStatus::Ok ? statusTextOf(*step)
                         : index.value > 0              ? effect.text()
                                                        : "";
  const bool isInDoubt =
      step->status == StepStatus::Ok && (!step->doubts.ir.isEmpty() || !effect.isKnown);
  item->setIcon(PassColumn, isInDoubt                 ? icon("info", &Theme::warning)
                            : isIdle && !step->report ? icon("same", &Theme::faint)
                                                      : iconOf(step->status));
  item->setForeground(PassColumn, isIdle ? theme().faint : theme().text);
  item->setToolTip(
      PassColumn,
      plainToolTip((pass + '\n' + (step->killedEngine() ? step->cause : statusTextOf(*step)) +
                    '\n' + step->doubts.description())
                       .trimmed()));
  setFigures(item,
             {step->hasIr && effect.ops >= 0 ? grouped(effect.ops) : "", change, timeTextOf(*step)},
             step->stopsRun()                       ? theme().error
             : step->status == StepStatus::Findings ? theme().warning
             : isIdle                               ? theme().faint
                                                    : theme().text);
}

void TimelineView::showAgreement(QTreeWidgetItem* item, StepIndex index) {
  const auto agreement = results_.agreement(index);
  const auto kind = static_cast<size_t>(agreement.value_or(Agreement::Unknown));
  const bool isReference = index.value == 0 && agreement && agreement != Agreement::Differs &&
                           !results_.judgement(index)->reason;
  if (agreement == Agreement::Differs)
    item->setIcon(PassColumn, iconOf(Severity::Error));
  item->setText(ResultColumn, !agreement    ? ""
                              : isReference ? "reference"
                                            : std::array{"agrees", "differs", "unknown"}[kind]);
  item->setForeground(ResultColumn,
                      isReference ? theme().faint
                                  : std::array{theme().good, theme().error, theme().warning}[kind]);
}

void TimelineView::showBackendRow(QTreeWidgetItem* item) {
  const bool isReached = !timeline_.isRunning() &&
                         timeline_.steps().size() == layout_.plan.size() &&
                         !timeline_.steps().last().stopsRun();
  item->setIcon(PassColumn, icon("chip", &Theme::faint));
  item->setForeground(PassColumn, isReached ? theme().text : theme().faint);
  item->setToolTip(PassColumn, "What LLVM makes of the last step");
}

/// A folded group sums up its steps.
void TimelineView::showGroup(QTreeWidgetItem* group) {
  Step sum;
  StepEffect total{.isKnown = false};
  for (int row = 0; row < group->childCount(); ++row) {
    const StepIndex index = *stepOf(group->child(row));
    if (const auto effect = timeline_.effectOf(index)) {
      const Step& step = *timeline_.step(index);
      sum.status = std::max(sum.status, step.status);
      sum.hasIr = step.hasIr;
      sum.milliseconds += step.milliseconds;
      total = {effect->ops < 0 ? total.ops : effect->ops, total.growth + effect->growth,
               total.changed || effect->changed, total.isKnown || effect->isKnown};
    }
  }
  const bool isStage = group->data(0, IsStageRole).toBool();
  const bool sumsUp = !group->isExpanded() && sum.hasIr;
  group->setIcon(PassColumn, !group->isExpanded() && sum.status != StepStatus::Ok
                                 ? iconOf(sum.status)
                                 : QIcon());
  group->setToolTip(PassColumn, plainToolTip(group->text(PassColumn)));
  // The functions of one pass are dumped between other passes, so they end in no one module.
  setFigures(group,
             sumsUp ? QStringList{isStage ? grouped(total.ops) : "", total.text(), timeTextOf(sum)}
                    : QStringList(),
             theme().text);
}

} // namespace passlens
