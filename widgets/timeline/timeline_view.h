#pragma once

#include "core/client/analysis/execution_results.h"
#include "core/model/run/pass_tree.h"

#include <QTreeWidget>

namespace passlens {

/// The steps as a tree of compilations, stages, passes and functions, or ranked in a list. It fills
/// in as the run goes on.
class TimelineView : public QTreeWidget {
  Q_OBJECT

public:
  enum Column { PassColumn, OpsColumn, ChangeColumn, TimeColumn, ResultColumn, ScopeColumn };

  TimelineView(Timeline& timeline, const ExecutionResults& results);

  /// Returns null for a step that a ranking leaves out.
  QTreeWidgetItem* itemOf(StepIndex step) const { return stepItems_.value(step.value); }
  StepOrder order() const { return order_; }
  void setOrder(StepOrder order);
  QSize sizeHint() const override;

signals:
  /// The user has chosen another compilation of the log, counted from 1.
  void partChosen(int part);
  void orderChanged();

protected:
  QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  static constexpr int mostRowsFilled = 200;
  bool isLong() const { return layout_.plan.size() > mostRowsFilled; }

  /// All that decides which rows there are.
  struct Layout {
    Plan plan;
    QString function;
    QStringList parts;
    int part = 0;
    std::optional<QList<StepIndex>> ranking;
    bool hasBackend = false;
    bool operator==(const Layout&) const = default;
  };

  Layout currentLayout() const;
  void rebuild();
  void addRows(QTreeWidgetItem* parent, const std::vector<PassNode>& nodes, bool isGroupOfPass);
  QTreeWidgetItem* addStepRow(QTreeWidgetItem* parent, StepIndex step, bool isInGroup);
  void showSteps();
  /// Keeps the rows of the last good run while the text does not parse. Returns whether it does.
  bool keepStaleRows();
  /// Hides the rows under `parent` that have nothing to show. Returns whether any is left.
  bool showRowsUnder(QTreeWidgetItem* parent);
  void fillRow(QTreeWidgetItem* item);
  void showStep(QTreeWidgetItem* item, StepIndex index);
  void showAgreement(QTreeWidgetItem* item, StepIndex index);
  void showGroup(QTreeWidgetItem* group);
  void showBackendRow(QTreeWidgetItem* item);
  QTreeWidgetItem* currentRow() const;
  void goToItem(QTreeWidgetItem* item);

  Timeline& timeline_;
  const ExecutionResults& results_;
  StepOrder order_ = StepOrder::AsRun;
  Layout layout_;
  QTimer due_;
  QList<QTreeWidgetItem*> stepItems_;
  QList<QTreeWidgetItem*> backendItems_;
  bool isUpdating_ = false;
  bool hasGoodRows_ = false;
  bool isStale_ = false;
  StepFilter filter_;
};

} // namespace passlens
