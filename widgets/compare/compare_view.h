#pragma once

#include "core/client/analysis/execution_results.h"
#include "core/client/run/run_settings.h"
#include "widgets/code/code_pane.h"
#include "widgets/compare/pair_tables.h"
#include "widgets/diff/side_by_side.h"

#include <QComboBox>

namespace passlens {

/// The baseline, A, beside the present run, B: step by step, and by their results. A is another
/// pipeline on the same input, or a run that is kept.
class CompareView : public CodePane {
  Q_OBJECT

public:
  CompareView(Timeline& shown, RunSettings& settings, const ExecutionResults& results);

  CodeEdit* edit() const override { return sides_->edit(); }
  NameNavigator* names() const override { return sides_->names(); }
  SideBySide& sides() const { return *sides_; }
  QString summary() const { return summary_->text(); }
  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);

  /// Makes a run A, until another pipeline is chosen for A.
  void keep(std::shared_ptr<Session> run);
  /// Reads a file or a folder, and keeps its run with B's settings.
  Result<> keepFile(const QString& path);
  bool keepsPresentRun() const { return kept_ && kept_ == timeline().session(); }

  /// Executes the last step of both runs, once they are over.
  void execute();
  bool isBusy() const;
  void cancel();

signals:
  /// The user has typed a pipeline for side B.
  void pipelineTyped(const passlens::Pipeline& pipeline);
  void changed();

private:
  QComboBox* makeField(Side side);
  const Pipeline& pipelineOn(Side side) const;
  const Timeline& timelineOn(Side side) const {
    return side == Side::Before ? baseline_ : timeline();
  }
  QString fieldTextOn(Side side) const;
  void choose(Side side, const QString& text);
  void restart();
  Task<> refresh() override;
  void startBaseline();
  void showComparison(const Result<RunComparison>& comparison);
  void showSummary();
  Task<> showChosenPair();
  void showLack(const QString& text);

  RunSettings& settings_;
  const ExecutionResults& results_;
  QHBoxLayout* tools_;
  Both<QComboBox*> fields_;
  QLabel* summary_;
  PairTables* tables_;
  Both<QLabel*> titles_;
  SideBySide* sides_;
  QStackedWidget* diffPages_;
  QLabel* lack_;
  /// A's run is kept while only B changes.
  Timeline baseline_;
  std::shared_ptr<Session> kept_;
  Pipeline latestPipeline_;
  /// The comparison is unset until both runs are over.
  std::optional<Result<RunComparison>> comparison_;
  std::optional<ResultComparison> resultComparison_;
  bool waitsToExecute_ = false;
  Job comparing_;
  Job printing_;
  Job executing_;
};

} // namespace passlens
