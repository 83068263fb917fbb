#pragma once

// These functions store the window's settings in QSettings. docs/architecture.md lists the keys:
// every later release must go on reading them.

#include "app/window/dock_layout.h"
#include "widgets/pipeline/edited_pipeline.h"
#include "widgets/style/theme.h"

#include <QStringList>

#include <optional>

class QMainWindow;

namespace passlens::settings {

/// Returns the latest file first.
QStringList recentFiles();
void addRecentFile(const QString& path);

ThemeChoice themeChoice();
void setThemeChoice(ThemeChoice choice);

std::optional<EditedPipeline> ownPipeline();
void setOwnPipeline(const EditedPipeline& own);
/// Returns whether a new window starts with the user's own pipeline.
bool usesOwnPipeline();
void setUsesOwnPipeline(bool uses);
std::optional<Pipeline> baseline();
void setBaseline(const Pipeline& baseline);

void saveLayout(const QMainWindow& window, const DockLayout& layout);
/// Restores the window's geometry, and returns the arrangement of its views.
DockLayout restoreLayout(QMainWindow& window);

} // namespace passlens::settings
