#pragma once

#include "widgets/code/code_pane.h"
#include "widgets/compare/pair_tables.h"
#include "widgets/diff/side_by_side.h"

#include <QComboBox>

namespace passlens {

/// The baseline, A, beside the present pipeline, B: step by step, and by their results.
class CompareView : public CodePane {
  Q_OBJECT

public:
  explicit CompareView(Workbench& workbench);

  CodeEdit* edit() const override { return sides_->edit(); }
  NameNavigator* names() const override { return sides_->names(); }
  SideBySide& sides() const { return *sides_; }
  QString summary() const { return summary_->text(); }
  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);

  /// Executes the last step of both, once they are over.
  void execute();
  bool isBusy() const;
  void cancel();

signals:
  /// For B.
  void pipelineTyped(const passlens::Pipeline& pipeline);
  void changed();

private:
  QComboBox* makeField(Side side);
  const Pipeline& pipelineOn(Side side) const;
  void choose(Side side, const QString& text);
  void restart();
  void refresh() override;
  void showComparison();
  void showSummary();
  void showChosenPair();
  void showLack(const QString& text);

  QHBoxLayout* tools_;
  Both<QComboBox*> fields_;
  QLabel* summary_;
  PairTables* tables_;
  Both<QLabel*> titles_;
  SideBySide* sides_;
  QStackedWidget* diffPages_;
  QLabel* lack_;
  /// Kept while only B changes.
  std::shared_ptr<Session> baselineRun_;
  Pipeline latestPipeline_;
  std::unique_ptr<RunComparison, DeleteLater> comparison_;
  Both<std::unique_ptr<PageStore>> pages_;
  Interest printing_;
  bool waitsToExecute_ = false;
};

} // namespace passlens
