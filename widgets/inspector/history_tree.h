#pragma once

#include "core/client/run/timeline.h"
#include "core/model/ir/history.h"
#include "core/model/run/step.h"

#include <QTreeWidget>

namespace passlens {

/// Shows the selected op's origins, and under each op the ops derived from it.
class HistoryTree : public QTreeWidget {
  Q_OBJECT

public:
  HistoryTree();

  /// The selection's relatives in the current step are bold, and their branches are open.
  void showHistory(const History& history, const Timeline& timeline);

signals:
  void chosen(const passlens::Pick& pick);
};

} // namespace passlens
