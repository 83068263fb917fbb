#pragma once

#include "widgets/frame/pane.h"
#include "widgets/problems/problems_model.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace passlens {

/// Every finding and diagnostic of the run, by cause. Choosing one goes to it.
class ProblemsView : public Pane {
  Q_OBJECT

public:
  explicit ProblemsView(Workbench& workbench);

  QTreeView* list() const { return list_; }

private:
  void addFilters(QHBoxLayout* strip);
  void refresh() override;
  void offerKinds();
  void offerAdditions();
  void fillList();
  void markShownProblem();

  ProblemsModel* model_;
  QTreeView* list_;
  QComboBox* kinds_;
  QLineEdit* words_;
  QLabel* tally_;
  QPushButton* add_;
  /// What the button adds to the target.
  QStringList additions_;
  bool isUpdating_ = false;
};

} // namespace passlens
