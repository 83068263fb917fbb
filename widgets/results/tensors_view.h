#pragma once

#include "core/client/analysis/execution_results.h"
#include "widgets/frame/pane.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QTreeWidget>

namespace passlens {

/// The range, the numbers that are not finite and the error of every tensor of the current step.
class TensorsView : public Pane {
  Q_OBJECT

public:
  TensorsView(Timeline& passes, ExecutionResults& results);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  void measure();
  /// Measures the step first, if that has not been done.
  void goToFirstNotFinite();
  QString summary() const { return summary_->text(); }

private:
  Task<> refresh() override;
  void listSteps(StepIndex against);
  void pick(const TensorStatistics& tensor);

  ExecutionResults& results_;
  QHBoxLayout* tools_;
  QComboBox* against_;
  QLabel* summary_;
  QTreeWidget* table_;
  StepIndex chosenAgainst_;
  bool seeksNotFinite_ = false;
};

} // namespace passlens
