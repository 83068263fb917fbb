#pragma once

#include "widgets/frame/pane.h"
#include "widgets/inspector/explain_view.h"
#include "widgets/inspector/facts_tree.h"
#include "widgets/inspector/history_tree.h"
#include "widgets/inspector/why_not_view.h"

#include <QTabWidget>

namespace passlens {

/// Shows the selection's representative in the current step, and the selection's history.
class InspectorView : public Pane {
  Q_OBJECT

public:
  /// Explain and Why not stay with this timeline, even when the inspector is given another.
  InspectorView(Timeline& shown, TargetCheck& check);

  QString title() const { return title_->text(); }
  void showHistory();
  void showWhyNot();
  void showExplanation();
  ExplainView& explanation() const { return *explain_; }

private:
  Task<> refresh() override;
  Task<> showOp(OpDetails op);

  QLabel* title_;
  QTabWidget* tabs_;
  FactsTree* facts_;
  HistoryTree* history_;
  WhyNotView* whyNot_;
  ExplainView* explain_;
};

} // namespace passlens
