#pragma once

#include "core/client/workbench.h"

#include <QLabel>
#include <QProgressBar>

namespace passlens {

/// The status bar's line: the current step, the run's progress, and MLIR's version.
class RunStatus : public QWidget {
  Q_OBJECT

public:
  RunStatus(Workbench& workbench, QAction* stop);

private:
  void showState();

  Workbench& workbench_;
  QLabel* step_;
  QLabel* version_;
  QWidget* progress_;
  QLabel* running_;
  QProgressBar* bar_;
  QTimer patience_;
};

} // namespace passlens
