#include "app/window/settings.h"

#include "core/client/files/workspace.h"

#include <QJsonDocument>
#include <QMainWindow>
#include <QSettings>

namespace passlens::settings {
namespace {

constexpr int formatVersion = 1;
constexpr int mostRecentFiles = 10;

/// The names are in the order of ThemeChoice.
QStringList themeNames() {
  return {"desktop", "light", "dark"};
}

QVariant read(const char* key) {
  return QSettings("passlens", "passlens").value(key);
}

void write(const char* key, const QVariant& value) {
  QSettings file("passlens", "passlens");
  file.setValue("version", formatVersion);
  file.setValue(key, value);
}

std::optional<Pipeline> readPipeline(const char* key) {
  const QJsonDocument stored = QJsonDocument::fromJson(read(key).toString().toUtf8());
  const auto pipeline = stored.isObject() ? pipelineStoredAs(stored.object()) : Error();
  return pipeline ? std::optional(*pipeline) : std::nullopt;
}

void writePipeline(const char* key, const Pipeline& pipeline) {
  write(key, QString(QJsonDocument(storedFormOf(pipeline)).toJson(QJsonDocument::Compact)));
}

} // namespace

QStringList recentFiles() {
  return read("recentFiles").toStringList();
}

void addRecentFile(const QString& path) {
  QStringList paths = QStringList{path} + recentFiles();
  paths.removeDuplicates();
  write("recentFiles", paths.mid(0, mostRecentFiles));
}

ThemeChoice themeChoice() {
  return static_cast<ThemeChoice>(
      std::max<qsizetype>(0, themeNames().indexOf(read("theme").toString())));
}

void setThemeChoice(ThemeChoice choice) {
  write("theme", themeNames()[static_cast<int>(choice)]);
}

std::optional<EditedPipeline> ownPipeline() {
  const auto listed = readPipeline("pipeline/own");
  if (!listed)
    return std::nullopt;
  EditedPipeline own{*listed};
  for (const QString& row : read("pipeline/switchedOff").toStringList())
    own.switchedOff += row.toInt();
  return own;
}

void setOwnPipeline(const EditedPipeline& own) {
  QStringList rows;
  for (const int row : own.switchedOff)
    rows += QString::number(row);
  writePipeline("pipeline/own", own.listed);
  write("pipeline/switchedOff", rows);
}

bool usesOwnPipeline() {
  return read("pipeline/usesOwn").toBool();
}

void setUsesOwnPipeline(bool uses) {
  if (uses != usesOwnPipeline())
    write("pipeline/usesOwn", uses);
}

std::optional<Pipeline> baseline() {
  return readPipeline("pipeline/baseline");
}

void setBaseline(const Pipeline& baseline) {
  writePipeline("pipeline/baseline", baseline);
}

void saveLayout(const QMainWindow& window, const DockLayout& layout) {
  write("window/geometry", window.saveGeometry());
  write("window/docks", layout.docks);
  write("window/hasChosenSizes", layout.hasChosenSizes);
  write("window/frontTabs", layout.frontTabs);
}

DockLayout restoreLayout(QMainWindow& window) {
  window.restoreGeometry(read("window/geometry").toByteArray());
  return {read("window/docks").toByteArray(), read("window/hasChosenSizes").toBool(),
          read("window/frontTabs").toStringList()};
}

} // namespace passlens::settings
