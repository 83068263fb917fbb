#pragma once

#include "core/client/analysis/target_check.h"
#include "widgets/frame/pane.h"
#include "widgets/problems/problems_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeView>

namespace passlens {

/// Every finding and diagnostic of the run, by cause. Choosing one goes to it.
class ProblemsView : public Pane {
  Q_OBJECT

public:
  ProblemsView(Timeline& shown, TargetCheck& check);

  QTreeView* list() const { return list_; }

private:
  void addFilters(QHBoxLayout* strip);
  Task<> refresh() override;
  void offerKinds();
  void offerAdditions();
  void fillList();
  void markShownProblem();

  TargetCheck& check_;
  ProblemsModel* model_;
  QTreeView* list_;
  QComboBox* kinds_;
  QLineEdit* words_;
  QLabel* tally_;
  QPushButton* add_;
  /// Lists the profiles and extensions that the button adds to the target.
  QStringList additions_;
  bool isUpdating_ = false;
};

} // namespace passlens
