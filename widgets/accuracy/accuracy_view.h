#pragma once

#include "core/client/analysis/execution_results.h"
#include "core/client/analysis/math_inputs.h"
#include "core/client/process/engine_jobs.h"
#include "core/client/run/run_settings.h"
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
  AccuracyView(Timeline& shown, RunSettings& settings, const ExecutionResults& results);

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
  bool isBusy() const { return probing_.isRunning() || measuring_.isRunning(); }
  void cancel();

  bool isLeftExact() const;
  void setLeftExact(bool isExact);

signals:
  /// The function or `isBusy` may have changed.
  void changed();

private:
  Task<> refresh() override;
  /// Goes to the function of the selected op, or else to one that the model has.
  void followModel();
  void forgetModelValues();
  void measure(bool isExhaustive);
  void showAccuracy(const Accuracy& accuracy);
  Task<> findModelValues();
  void say(const QString& text);

  RunSettings& settings_;
  const ExecutionResults& results_;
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
  EngineWorker meter_;
  Job measuring_;
  Job probing_;
  /// Holds the source text that the model's values were probed in.
  QByteArray probedText_;
  /// Names the function that the model or the selection last suggested.
  QString followed_;
  QString modelNote_;
};

} // namespace passlens
