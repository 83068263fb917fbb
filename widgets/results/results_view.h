#pragma once

#include "core/client/analysis/execution_results.h"
#include "widgets/frame/pane.h"
#include "widgets/results/tensor_view.h"

#include <QComboBox>

namespace passlens {

/// What the current step gave when it was executed, alone or against another step.
class ResultsView : public Pane {
  Q_OBJECT

public:
  ResultsView(Timeline& passes, ExecutionResults& results);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  TensorView& tensorView() const { return *tensor_; }
  QString summary() const { return summary_->text(); }
  /// Returns null while no value is shown.
  const ShownTensor* shown() const { return isShowing_ ? tensor_->shown().get() : nullptr; }
  void goToWorst();

signals:
  void shownChanged();

private:
  Task<> refresh() override;
  void listChoices(const Execution& execution);
  Task<> showValue(CapturedValue value, Execution execution);
  std::optional<CapturedValue> counterpartOf(const CapturedValue& value) const;

  const ExecutionResults& results_;
  QComboBox* value_;
  QComboBox* base_;
  QHBoxLayout* tools_;
  QLabel* summary_;
  TensorView* tensor_;
  /// These keep the last choice of the user, a probe or a verdict. A base of -1 means none.
  QString chosenValue_;
  int chosenBase_ = 0;
  bool goesToWorst_ = false;
  bool isShowing_ = false;
};

} // namespace passlens
