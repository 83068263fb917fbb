#include "core/os/process_group.h"

#include "core/os/system.h"

#include <csignal>
#include <unistd.h>

namespace passlens::os {

ProcessGroup::ProcessGroup() {
  setChildProcessModifier([] {
    dieWithParent();
    setpgid(0, 0);
  });
  connect(this, &QProcess::started, this, [this] { leader_ = processId(); });
}

ProcessGroup::~ProcessGroup() {
  disconnect();
  if (leader_ > 0)
    ::kill(-static_cast<pid_t>(leader_), SIGKILL);
  waitForFinished();
}

} // namespace passlens::os
