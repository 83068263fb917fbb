#pragma once

#include "widgets/frame/pane.h"
#include "widgets/problems/problems_model.h"

#include <QTreeView>

namespace passlens {

/// Every finding and diagnostic of the run. Choosing one goes to it.
class ProblemsView : public Pane {
  Q_OBJECT

public:
  explicit ProblemsView(Workbench& workbench);

  QTreeView* list() const { return list_; }

private:
  void refresh() override;
  void markShownProblem();

  ProblemsModel* model_;
  QTreeView* list_;
  bool isUpdating_ = false;
};

} // namespace passlens
