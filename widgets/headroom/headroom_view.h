#pragma once

#include "core/client/analysis/target_check.h"
#include "widgets/figure/figure_panel.h"
#include "widgets/frame/pane.h"

#include <QBoxLayout>

namespace passlens {

/// How close the input comes to each limit, and the profiles and extensions that it needs.
class HeadroomView : public Pane {
  Q_OBJECT

public:
  HeadroomView(Timeline& shown, TargetCheck& check);

  /// Puts the commands that the window declares for this view above it.
  void addTools(const QList<QAction*>& actions);
  FigurePanel& panel() const { return *panel_; }

private:
  Task<> refresh() override;

  const TargetCheck& check_;
  QHBoxLayout* strip_;
  FigurePanel* panel_;
};

} // namespace passlens
