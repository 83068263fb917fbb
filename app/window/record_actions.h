#pragma once

#include "core/client/async/task.h"

#include <QObject>

namespace passlens {

class MainWindow;

/// Records a compiler from the window, and opens the recording.
class RecordActions : public QObject {
  Q_OBJECT

public:
  explicit RecordActions(MainWindow& window);

  void ask();
  /// The command runs in the folder of `path`.
  void record(const QString& command, const QString& path);

private:
  MainWindow& window_;
  QString lastCommand_;
  Job recording_;
};

} // namespace passlens
