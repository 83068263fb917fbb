#include "widgets/timeline/timeline_view.h"

#include "core/model/common/words.h"
#include "widgets/frame/controls.h"
#include "widgets/style/icons.h"

#include <QEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace passlens {
namespace {

/// Returns the step of a row. For the row of a stage, that is the stage's last step.
StepIndex stepOf(const QTreeWidgetItem* item) {
  return {item->data(0, Qt::UserRole).toInt()};
}

QString stageTitleOf(QString stage) {
  stage[0] = stage[0].toUpper();
  return stage.replace('-', ' ');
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

} // namespace

TimelineView::TimelineView(Timeline& timeline, const ExecutionResults& results)
    : timeline_(timeline), results_(results) {
  styleAsList(this, "Timeline");
  setRootIsDecorated(true);
  setIndentation(12);
  setTextElideMode(Qt::ElideMiddle);
  setHeaderLabels({"Pass", "Ops", "Change", "Time", "Result"});
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(PassColumn, QHeaderView::Stretch);
  alignRight(headerItem(), {OpsColumn, ChangeColumn, TimeColumn});
  headerItem()->setToolTip(ChangeColumn,
                           "Ops added or removed. ±0 is a change that kept their number.");
  // A log can have thousands of steps, which come by the hundred a second.
  header()->setResizeContentsPrecision(0);
  due_.setSingleShot(true);
  due_.setInterval(150);
  connect(&due_, &QTimer::timeout, this, &TimelineView::showSteps);
  connect(verticalScrollBar(), &QScrollBar::valueChanged, this,
          [this] { isLong() ? showSteps() : void(); });
  connect(&timeline, &Timeline::stepsChanged, this, [this] {
    if (!isLong() || !timeline_.isRunning() || plan_ != timeline_.plan())
      showSteps();
    else if (!due_.isActive())
      due_.start();
  });
  connect(&timeline, &Timeline::currentChanged, this, [this] { scrollToItem(currentItem()); });
  connect(&results, &ExecutionResults::changed, this, &TimelineView::showSteps);
  connect(this, &QTreeWidget::currentItemChanged, this, &TimelineView::goToItem);
  connect(this, &QTreeWidget::itemExpanded, this, &TimelineView::showStage);
  connect(this, &QTreeWidget::itemCollapsed, this, &TimelineView::showStage);
}

QSize TimelineView::sizeHint() const {
  return {fontMetrics().horizontalAdvance("00  tosa-optional-decompositions  000  Change  000 ms") +
              60,
          400};
}

void TimelineView::changeEvent(QEvent* event) {
  QTreeWidget::changeEvent(event);
  if (event->type() == QEvent::PaletteChange)
    showSteps();
}

void TimelineView::resizeEvent(QResizeEvent* event) {
  QTreeWidget::resizeEvent(event);
  scrollToItem(currentItem());
}

QModelIndex TimelineView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
  // Up and down go from step to step, over the stages' own rows.
  if (action != MoveUp && action != MoveDown)
    return QTreeWidget::moveCursor(action, modifiers);
  const auto step = timeline_.shownBeside(timeline_.current(), action == MoveDown ? 1 : -1);
  return step ? indexFromItem(itemOf(*step)) : currentIndex();
}

void TimelineView::goToItem(QTreeWidgetItem* item) {
  if (item && !isUpdating_)
    timeline_.goTo(stepOf(item));
}

void TimelineView::rebuild() {
  plan_ = timeline_.plan();
  stepItems_.clear();
  clear();
  QTreeWidgetItem* parent = invisibleRootItem();
  for (int index = 0; index < plan_.size(); ++index) {
    const QString& stage = plan_[index].stage;
    if (stage.isEmpty()) {
      parent = invisibleRootItem();
    } else if (stage != plan_[index - 1].stage) {
      parent = new QTreeWidgetItem(this, {stageTitleOf(stage)});
      QFont bold = font();
      bold.setBold(true);
      parent->setFont(PassColumn, bold);
      parent->setFlags(Qt::ItemIsEnabled);
      parent->setExpanded(true);
    }
    stepItems_ +=
        new QTreeWidgetItem(parent, {QString("%1  %2").arg(index).arg(plan_[index].name)});
    stepItems_.last()->setData(0, Qt::UserRole, index);
    parent->setData(0, Qt::UserRole, index);
  }
}

void TimelineView::showSteps() {
  if (isUpdating_)
    return;
  const QScopedValueRollback updating(isUpdating_, true);
  if (plan_ != timeline_.plan())
    rebuild();
  bool hasAgreement = false;
  for (StepIndex index; index.value < plan_.size(); index = index.next()) {
    hasAgreement |= results_.agreement(index).has_value();
    if (const bool isHidden = timeline_.isHidden(index); itemOf(index)->isHidden() != isHidden)
      itemOf(index)->setHidden(isHidden);
  }
  setColumnHidden(ResultColumn, !hasAgreement);
  if (!plan_.isEmpty() && currentItem() != itemOf(timeline_.current())) {
    itemOf(timeline_.current())->setDisabled(false);
    setCurrentItem(itemOf(timeline_.current()));
  }
  // In a long plan, only the rows from the top of the view on are filled in.
  const QTreeWidgetItem* top = isLong() ? itemAt(0, 0) : nullptr;
  for (int index = top && top->childCount() == 0 ? stepOf(top).value : 0, rows = 0;
       index < plan_.size() && rows < mostRowsFilled; ++index) {
    if (isLong() && itemOf({index})->isHidden())
      continue;
    showStep({index});
    showAgreement({index});
    ++rows;
  }
  // A small screen has no room for both the time and the result column.
  setColumnHidden(TimeColumn,
                  timeline_.source().bringsPasses ||
                      (!isColumnHidden(ResultColumn) && width() < sizeHint().width() + 60));
  for (int row = 0; row < topLevelItemCount(); ++row)
    if (topLevelItem(row)->childCount() > 0)
      showStage(topLevelItem(row));
}

void TimelineView::showStep(StepIndex index) {
  QTreeWidgetItem* item = itemOf(index);
  const Step* step = timeline_.step(index);

  item->setDisabled(index > timeline_.lastReachable());
  QFont weight = font();
  weight.setBold(index.value > 0 && timeline_.selection().history().isTouchedBy(index));
  item->setFont(PassColumn, weight);
  const QString pass = textOf(plan_[index.value]);
  if (!step) {
    const bool isRunning = timeline_.isRunning() && index.value == timeline_.steps().size();
    item->setIcon(PassColumn,
                  isRunning ? icon("clock", &Theme::accent) : icon("pending", &Theme::faint));
    item->setForeground(PassColumn, theme().faint);
    item->setToolTip(PassColumn, plainToolTip(pass));
    return setFigures(item, {"", isRunning ? "running" : ""}, theme().accent);
  }
  const bool isIdle = index.value > 0 && !step->changed && step->status == StepStatus::Ok;
  const Step* before = timeline_.step(index.previous());
  const QString change = step->status != StepStatus::Ok ? statusTextOf(*step)
                         : before                       ? changeTextOf(*before, *step)
                                                        : "";
  item->setIcon(PassColumn,
                isIdle && !step->report ? icon("same", &Theme::faint) : iconOf(step->status));
  item->setForeground(PassColumn, isIdle ? theme().faint : theme().text);
  item->setToolTip(
      PassColumn,
      plainToolTip(pass + '\n' + (step->killedEngine() ? step->cause : statusTextOf(*step))));
  setFigures(item, {step->hasIr ? grouped(step->ops) : "", change, timeTextOf(*step)},
             step->stopsRun()                       ? theme().error
             : step->status == StepStatus::Findings ? theme().warning
             : isIdle                               ? theme().faint
                                                    : theme().text);
}

void TimelineView::showAgreement(StepIndex index) {
  const auto agreement = results_.agreement(index);
  const auto kind = static_cast<size_t>(agreement.value_or(Agreement::Unknown));
  const bool isReference = index.value == 0 && agreement && agreement != Agreement::Differs &&
                           !results_.judgement(index)->reason;
  QTreeWidgetItem* item = itemOf(index);
  if (agreement == Agreement::Differs)
    item->setIcon(PassColumn, iconOf(Severity::Error));
  item->setText(ResultColumn, !agreement    ? ""
                              : isReference ? "reference"
                                            : std::array{"agrees", "differs", "unknown"}[kind]);
  item->setForeground(ResultColumn,
                      isReference ? theme().faint
                                  : std::array{theme().good, theme().error, theme().warning}[kind]);
}

/// A folded stage sums up its steps.
void TimelineView::showStage(QTreeWidgetItem* stage) {

  const Step* before =
      stage->childCount() > 0 ? timeline_.step(stepOf(stage->child(0)).previous()) : nullptr;
  Step sum;
  bool isAnyShown = false;
  for (int row = 0; row < stage->childCount(); ++row) {
    isAnyShown |= !stage->child(row)->isHidden();
    if (const Step* step = timeline_.step(stepOf(stage->child(row)))) {
      sum.status = std::max(sum.status, step->status);
      sum.hasIr = step->hasIr;
      sum.changed |= step->changed;
      sum.ops = step->ops;
      sum.milliseconds += step->milliseconds;
    }
  }
  stage->setHidden(stage->childCount() > 0 && !isAnyShown);
  const bool sumsUp = !stage->isExpanded() && before;
  stage->setIcon(PassColumn, sumsUp && sum.status != StepStatus::Ok ? iconOf(sum.status) : QIcon());
  setFigures(stage,
             sumsUp && sum.hasIr ? QStringList{grouped(sum.ops), changeTextOf(*before, sum),
                                               duration(sum.milliseconds)}
                                 : QStringList(),
             theme().text);
}

} // namespace passlens
