#include "app/window/settings.h"

#include <QMainWindow>
#include <QSettings>

namespace passlens::settings {
namespace {

constexpr int formatVersion = 1;
constexpr int mostRecentFiles = 10;

/// In the order of ThemeChoice.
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

void saveLayout(const QMainWindow& window, const QByteArray& docks) {
  write("window/geometry", window.saveGeometry());
  write("window/docks", docks);
}

QByteArray restoreLayout(QMainWindow& window) {
  window.restoreGeometry(read("window/geometry").toByteArray());
  return read("window/docks").toByteArray();
}

} // namespace passlens::settings
