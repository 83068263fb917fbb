#include "core/client/run/run_files.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace passlens {
namespace {

/// MLIR does not say which options are paths, so each value that names a file is taken for one.
QStringList filesNamedIn(const QString& options) {
  QStringList files;
  for (const OptionValue& value : valuesIn(options)) {
    const QFileInfo file(value.text);
    if (file.isFile() || file.isDir())
      files += file.filePath();
    if (file.isDir())
      for (const QFileInfo& inner : QDir(file.filePath()).entryInfoList({"*.mlir"}, QDir::Files))
        files += inner.filePath();
  }
  return files;
}

/// A folder's version is that of the list of its .mlir files, so that no other file changes it.
std::optional<FileVersion> versionOf(const QString& path) {
  if (!QFileInfo(path).isDir())
    return FileVersion::of(path);
  return FileVersion{.size = static_cast<qint64>(qHash(QDir(path).entryList({"*.mlir"})))};
}

} // namespace

QList<OptionValue> valuesIn(const QString& options) {
  static const QRegularExpression value(R"re("([^"]*)"|'([^']*)'|([^\s,={}()"']++)(?!=))re");
  QList<OptionValue> values;
  for (const QRegularExpressionMatch& match : value.globalMatch(options))
    values +=
        {match.captured(match.lastCapturedIndex()), match.capturedStart(), match.capturedLength()};
  return values;
}

QStringList filesReadBy(const LoadOptions& options, const Pipeline& pipeline) {
  QStringList files = options.dialectPlugins + options.passPlugins;
  files << options.irdlFile
        << (options.optTool.contains('/') ? options.optTool
                                          : QStandardPaths::findExecutable(options.optTool));
  for (const PassSpec& pass : pipeline.passes)
    files += filesNamedIn(pass.options);
  files.removeAll("");
  files.removeDuplicates();
  return files;
}

RunFileWatcher::RunFileWatcher() {
  // A linker or an editor may write in several goes.
  debounce_.setSingleShot(true);
  debounce_.setInterval(300);
  connect(&debounce_, &QTimer::timeout, this, &RunFileWatcher::compare);
  for (const auto change :
       {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
    connect(&watcher_, change, &debounce_, qOverload<>(&QTimer::start));
}

void RunFileWatcher::startRun(const QStringList& files) {
  versions_.clear();
  changedDuringRun_.clear();
  isRunning_ = true;
  add(files);
}

void RunFileWatcher::add(const QStringList& files) {
  for (const QString& path : files)
    versions_.try_emplace(path, versionOf(path));
  watch();
}

void RunFileWatcher::endRun() {
  compare();
  isRunning_ = false;
}

void RunFileWatcher::watch() {
  if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
    watcher_.removePaths(watched);
  // Removing or replacing a file ends its watch, so a missing file's folder is watched instead.
  for (const auto& [path, version] : versions_)
    if (const QString watched = version ? path : QFileInfo(path).path(); QFileInfo::exists(watched))
      watcher_.addPath(watched);
}

void RunFileWatcher::compare() {
  watch();
  QStringList outOfDate;
  for (auto& [path, version] : versions_) {
    const auto now = versionOf(path);
    // A missing file is ignored, since it will most likely be back, as when a linker starts.
    if (std::exchange(version, now) == now || !now)
      continue;
    if (isRunning_)
      changedDuringRun_ += path;
    if (changedDuringRun_.contains(path))
      emit changedDuringRun(path);
    else
      outOfDate += path;
  }
  if (!outOfDate.isEmpty())
    emit changed(outOfDate);
}

} // namespace passlens
