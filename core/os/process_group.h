#pragma once

#include <QProcess>

namespace passlens::os {

/// A process that ends with its owner, together with all that it has started.
class ProcessGroup : public QProcess {
public:
  ProcessGroup();
  ~ProcessGroup() override;
  Q_DISABLE_COPY_MOVE(ProcessGroup)

private:
  qint64 leader_ = 0;
};

} // namespace passlens::os
