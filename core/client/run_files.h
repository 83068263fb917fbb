#pragma once

#include "core/model/formats/reading.h"
#include "core/protocol/file_version.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <map>

namespace passlens {

/// What a run reads besides its input: the tool, the plugins, the IRDL file, and each file that an
/// option of a pass names. For a folder, that is the folder and its .mlir files.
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
  /// After the run, which is now out of date.
  void changed();
  /// During the run, or since such a change. A pass may be writing the file, so running again
  /// unasked might never end.
  void changedDuringRun(const QString& path);

private:
  void watch();
  void compare();

  /// As they were last seen. Nothing for one that is missing.
  std::map<QString, std::optional<FileVersion>> versions_;
  QSet<QString> changedDuringRun_;
  bool isRunning_ = false;
  QFileSystemWatcher watcher_;
  QTimer debounce_;
};

} // namespace passlens
