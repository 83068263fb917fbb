#pragma once

// These functions store the window's settings in QSettings. docs/architecture.md lists the keys:
// every later release must go on reading them.

#include "app/window/dock_layout.h"
#include "core/model/common/ids.h"
#include "widgets/pipeline/edited_pipeline.h"
#include "widgets/style/theme.h"

#include <QMap>
#include <QStringList>

#include <optional>

class QWidget;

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

QMap<QString, Pipeline> namedPipelines();
void setNamedPipelines(const QMap<QString, Pipeline>& pipelines);

/// These keep the state of a command that switches something, by the command's id.
bool isSwitchedOn(const char* id, bool isUsuallyOn);
void setSwitchedOn(const char* id, bool isOn);

struct StoredTab {
  QString path;
  StepIndex step;
  Pipeline pipeline;
  bool isFront = false;
};
QList<StoredTab> tabs();
void setTabs(const QList<StoredTab>& tabs);

DockLayout dockLayout();
void setDockLayout(const DockLayout& layout);
void saveGeometry(const QWidget& window);
void restoreGeometry(QWidget& window);

} // namespace passlens::settings
