#pragma once

#include "core/model/run/input_info.h"
#include "core/os/file_version.h"

#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

#include <map>

namespace passlens {

/// A value in a pass's options. Its place includes any quotes.
struct OptionValue {
  QString text;
  qsizetype start = 0;
  qsizetype length = 0;
};
QList<OptionValue> valuesIn(const QString& options);

/// Lists what a run reads besides its input: the tool, the plugins, the IRDL file, and each file
/// that a pass option names. For a folder, it lists the folder and its .mlir files.
QStringList filesReadBy(const LoadOptions& options, const Pipeline& pipeline);

/// Notices a change to the files that a run reads.
class RunFileWatcher : public QObject {
  Q_OBJECT

public:
  RunFileWatcher();

  void startRun(const QStringList& files);
  void add(const QStringList& files);
  void endRun();

signals:
  /// A file has changed after the run, so the run is out of date.
  void changed(const QStringList& paths);
  /// A file has changed during the run, or again since. A pass may be writing the file, so running
  /// again automatically might never end.
  void changedDuringRun(const QString& path);

private:
  void watch();
  void compare();

  /// Holds each file's version as it was last seen, or nullopt for a missing file.
  std::map<QString, std::optional<FileVersion>> versions_;
  QSet<QString> changedDuringRun_;
  bool isRunning_ = false;
  QFileSystemWatcher watcher_;
  QTimer debounce_;
};

} // namespace passlens
