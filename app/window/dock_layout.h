#pragma once

#include <QByteArray>
#include <QStringList>

namespace passlens {

/// How the user has arranged the views.
struct DockLayout {
  /// From QMainWindow::saveState. Empty for the usual arrangement.
  QByteArray docks;
  /// False for one of release 0.1.0, which could store sizes that the user never chose.
  bool hasChosenSizes = false;
  /// The names of the tabs that were in front.
  QStringList frontTabs;
};

} // namespace passlens
