#pragma once

#include "core/client/analysis/target_check.h"
#include "widgets/figure/figure_panel.h"
#include "widgets/frame/pane.h"

#include <QBoxLayout>
#include <QComboBox>

namespace passlens {

/// What each stage does to the selected op, as a picture.
class ExplainView : public Pane {
  Q_OBJECT

public:
  ExplainView(Timeline& shown, TargetCheck& check);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  FigurePanel& panel() const { return *panel_; }
  /// Prefers the figures of a stage, until the user picks another op or step.
  void showStage(const QString& stage);

private:
  Task<> refresh() override;
  void showFigures(const QList<Figure>& figures);

  const TargetCheck& check_;
  QComboBox* chooser_;
  QHBoxLayout* strip_;
  FigurePanel* panel_;
  QLabel* formula_;
  QList<Figure> figures_;
  /// Keeps the title that the user chose, until the step or the op changes.
  QString chosen_;
  QString stage_;
};

} // namespace passlens
