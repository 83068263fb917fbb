#pragma once

// What the window remembers, in Qt's usual place. docs/architecture.md lists the keys: every later
// release must go on reading them.

#include "widgets/style/theme.h"

#include <QStringList>

class QMainWindow;

namespace passlens::settings {

/// The latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);

ThemeChoice themeChoice();
void setThemeChoice(ThemeChoice choice);

void saveLayout(const QMainWindow& window, const QByteArray& docks);
/// Restores the window's geometry, and returns the state of its docks.
QByteArray restoreLayout(QMainWindow& window);

} // namespace passlens::settings
