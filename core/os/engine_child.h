#pragma once

#include "core/model/common/result.h"

#include <QFile>

namespace passlens::os {

/// The client's handle on an engine process. engine_launch.h has what the two agree on.
class EngineChild {
public:
  /// What is left of an engine that has ended.
  struct Remains {
    /// The signal is 0 if the process exited normally.
    int signal = 0;
    int exitCode = 0;
    QString report;
    QString printed;
  };

  EngineChild() = default;
  /// Waits for the process to end.
  ~EngineChild();
  Q_DISABLE_COPY_MOVE(EngineChild)

  Result<> spawn(const QString& program);
  int socket() const { return socket_; }
  /// Returns the supervisor's process id, or 0 once it has been reaped.
  qint64 processId() const { return processId_; }

  void kill() const;
  /// Asks the engine to write what it is busy with into its report, and to end.
  void askToReportAndEnd() const;
  /// Returns the resident memory of the engine and its descendants, without shared libraries.
  qint64 privateBytes() const;
  qint64 printedBytes() const { return printed_.size(); }

  /// Blocks until the process has ended. Any thread may call it, before `reap`.
  void waitForEnd() const;
  /// Call this on the thread that may call `kill`, so that the id is never another process's.
  Remains reap();

private:
  int processId_ = 0;
  int socket_ = -1;
  QFile printed_;
  QFile report_;
};

} // namespace passlens::os
