#pragma once

#include "core/client/accuracy_client.h"
#include "core/client/math_inputs.h"
#include "widgets/accuracy/accuracy_plot.h"
#include "widgets/frame/pane.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QTreeWidget>

namespace passlens {

/// The error of one approximation: over a range, on special values, and on what a model gives it.
class AccuracyView : public Pane {
  Q_OBJECT

public:
  explicit AccuracyView(Workbench& workbench);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  AccuracyPlot& plot() const { return *plot_; }
  QString summary() const { return summary_->text(); }
  const QString& function() const { return request_.function; }

  void setFunction(const QString& function);
  void setRange(FloatRange range);
  void tryEveryFloat();
  /// Executes the model to learn what reaches the function.
  void markModelValues();
  bool isBusy() const { return isProbing_ || meter_.isBusy(); }
  void cancel();

  bool isLeftExact() const;
  void setLeftExact(bool isExact);

signals:
  /// The function, or whether it is busy.
  void changed();

private:
  void refresh() override;
  /// Goes to the function of the selected op, or else to one that the model has.
  void followModel();
  void forgetModelValues();
  void measure(bool isExhaustive);
  void showAccuracy(const Accuracy& accuracy);
  void showModelValues(const MathInputs& inputs);
  void say(const QString& text);

  QComboBox* functions_;
  QLineEdit* from_;
  QLineEdit* to_;
  QLabel* xLabel_;
  QLineEdit* x_;
  QHBoxLayout* strip_;
  QLabel* summary_;
  AccuracyPlot* plot_;
  QTreeWidget* specialValues_;

  AccuracyRequest request_;
  std::optional<AccuracyRequest> asked_;
  AccuracyClient meter_;
  Executor executor_;
  Interest probing_;
  bool isProbing_ = false;
  /// The function that the model or the selection last suggested.
  QString followed_;
  QString modelNote_;
};

} // namespace passlens
