#pragma once

#include "widgets/figure/figure_panel.h"
#include "widgets/frame/pane.h"

#include <QBoxLayout>
#include <QComboBox>

namespace passlens {

/// What each stage does to the selected op, as a picture.
class ExplainView : public Pane {
  Q_OBJECT

public:
  explicit ExplainView(Workbench& workbench);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  FigurePanel& panel() const { return *panel_; }

private:
  void refresh() override;
  void showFigures(const QList<Figure>& figures);

  QComboBox* chooser_;
  QHBoxLayout* strip_;
  FigurePanel* panel_;
  QLabel* formula_;
  QList<Figure> figures_;
  /// The title that the user chose, until the step or the op is another.
  QString chosen_;
};

} // namespace passlens
