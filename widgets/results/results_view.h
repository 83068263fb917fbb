#pragma once

#include "widgets/frame/pane.h"
#include "widgets/results/tensor_view.h"

#include <QComboBox>

namespace passlens {

/// What the current step gave when it was executed, alone or against another step.
class ResultsView : public Pane {
  Q_OBJECT

public:
  explicit ResultsView(Workbench& workbench);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  TensorView& tensorView() const { return *tensor_; }
  QString summary() const { return summary_->text(); }
  /// Null while no value is on show.
  const ShownTensor* shown() const { return isShowing_ ? tensor_->shown().get() : nullptr; }
  void goToWorst();

signals:
  void shownChanged();

private:
  void refresh() override;
  void listChoices(const Execution& execution);
  void showValue(const KeptValue& value, const Execution& execution);
  std::optional<Tensor> counterpartOf(const KeptValue& value) const;

  QComboBox* value_;
  QComboBox* base_;
  QHBoxLayout* tools_;
  QLabel* summary_;
  TensorView* tensor_;
  /// As the user, a probe or a verdict last chose them. A base of -1 is none.
  QString chosenValue_;
  int chosenBase_ = 0;
  bool goesToWorst_ = false;
  bool isShowing_ = false;
};

} // namespace passlens
