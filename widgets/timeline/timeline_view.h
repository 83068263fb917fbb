#pragma once

#include "core/client/analysis/execution_results.h"

#include <QTreeWidget>

namespace passlens {

/// The stages and their passes. It fills in as the run goes on.
class TimelineView : public QTreeWidget {
  Q_OBJECT

public:
  enum Column { PassColumn, OpsColumn, ChangeColumn, TimeColumn, ResultColumn };

  TimelineView(Timeline& timeline, const ExecutionResults& results);

  QTreeWidgetItem* itemOf(StepIndex step) const { return stepItems_.value(step.value); }
  QSize sizeHint() const override;

protected:
  QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  static constexpr int mostRowsFilled = 200;
  bool isLong() const { return plan_.size() > mostRowsFilled; }

  void rebuild();
  void showSteps();
  void showStep(StepIndex index);
  void showAgreement(StepIndex index);
  void showStage(QTreeWidgetItem* stage);
  void goToItem(QTreeWidgetItem* item);

  Timeline& timeline_;
  const ExecutionResults& results_;
  Plan plan_;
  QTimer due_;
  QList<QTreeWidgetItem*> stepItems_;
  bool isUpdating_ = false;
};

} // namespace passlens
