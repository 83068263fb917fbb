#include "app/window/settings.h"

#include "core/client/files/workspace.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSettings>
#include <QWidget>

namespace passlens::settings {
namespace {

constexpr int formatVersion = 1;
constexpr int mostRecentFiles = 10;

/// The names are in the order of ThemeChoice.
QStringList themeNames() {
  return {"desktop", "light", "dark"};
}

QVariant read(QAnyStringView key) {
  return QSettings("passlens", "passlens").value(key);
}

void write(QAnyStringView key, const QVariant& value) {
  QSettings file("passlens", "passlens");
  file.setValue("version", formatVersion);
  file.setValue(key, value);
}

QJsonDocument readJson(const char* key) {
  return QJsonDocument::fromJson(read(key).toString().toUtf8());
}

void writeJson(const char* key, const QJsonDocument& json) {
  write(key, QString(json.toJson(QJsonDocument::Compact)));
}

std::optional<Pipeline> readPipeline(const char* key) {
  const QJsonDocument stored = readJson(key);
  const auto pipeline = stored.isObject() ? pipelineStoredAs(stored.object()) : Error();
  return pipeline ? std::optional(*pipeline) : std::nullopt;
}

void writePipeline(const char* key, const Pipeline& pipeline) {
  writeJson(key, QJsonDocument(storedFormOf(pipeline)));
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

QMap<QString, Pipeline> namedPipelines() {
  QMap<QString, Pipeline> pipelines;
  const QJsonObject stored = readJson("pipeline/named").object();
  for (const QString& name : stored.keys())
    if (const auto pipeline = pipelineStoredAs(stored[name].toObject()))
      pipelines[name] = *pipeline;
  return pipelines;
}

void setNamedPipelines(const QMap<QString, Pipeline>& pipelines) {
  QJsonObject stored;
  for (const auto& [name, pipeline] : pipelines.asKeyValueRange())
    stored[name] = storedFormOf(pipeline);
  writeJson("pipeline/named", QJsonDocument(stored));
}

bool isSwitchedOn(const char* id, bool isUsuallyOn) {
  const QVariant stored = read(QString("view/") + id);
  return stored.isValid() ? stored.toBool() : isUsuallyOn;
}

void setSwitchedOn(const char* id, bool isOn) {
  write(QString("view/") + id, isOn);
}

QList<StoredTab> tabs() {
  QList<StoredTab> tabs;
  for (const QJsonArray stored = readJson("window/tabs").array(); const QJsonValue tab : stored)
    if (const auto pipeline = pipelineStoredAs(tab["pipeline"].toObject()))
      tabs += {tab["path"].toString(),
               {std::max(tab["step"].toInt(), 0)},
               *pipeline,
               tab["front"].toBool()};
  return tabs;
}

void setTabs(const QList<StoredTab>& tabs) {
  QJsonArray stored;
  for (const StoredTab& tab : tabs)
    stored += QJsonObject{{"path", tab.path},
                          {"step", tab.step.value},
                          {"pipeline", storedFormOf(tab.pipeline)},
                          {"front", tab.isFront}};
  writeJson("window/tabs", QJsonDocument(stored));
}

DockLayout dockLayout() {
  return {read("window/docks").toByteArray(), read("window/hasChosenSizes").toBool(),
          read("window/frontTabs").toStringList()};
}

void setDockLayout(const DockLayout& layout) {
  write("window/docks", layout.docks);
  write("window/hasChosenSizes", layout.hasChosenSizes);
  write("window/frontTabs", layout.frontTabs);
}

void saveGeometry(const QWidget& window) {
  write("window/geometry", window.saveGeometry());
}

void restoreGeometry(QWidget& window) {
  window.restoreGeometry(read("window/geometry").toByteArray());
}

} // namespace passlens::settings
