#pragma once

#include "core/model/history.h"
#include "core/model/step.h"

#include <QTreeWidget>

namespace passlens {

/// The selected op's origins, and under each op those that came from it.
class HistoryTree : public QTreeWidget {
  Q_OBJECT

public:
  HistoryTree();

  /// The ops that stand for the selection in `current` are bold, and in view.
  void showHistory(const History& history, const Plan& plan, StepIndex current);

signals:
  void chosen(const passlens::Pick& pick);
};

} // namespace passlens
