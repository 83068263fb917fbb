#pragma once

#include <QByteArray>
#include <QStringList>

namespace passlens {

/// How the user has arranged the views.
struct DockLayout {
  /// Comes from QMainWindow::saveState, and is empty for the default arrangement.
  QByteArray docks;
  /// This is false for a layout stored by release 0.1.0, whose sizes the user may not have chosen.
  bool hasChosenSizes = false;
  /// Names the tabs that were in front.
  QStringList frontTabs;
};

} // namespace passlens
