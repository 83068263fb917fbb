#include "core/os/system.h"

#include <QDir>

#include <climits>
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace passlens::os {

qint64 physicalMegabytes() {
  return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20;
}

QString nameOfSignal(int signal) {
  const char* name = sigabbrev_np(signal);
  return name ? QString("SIG") + name : QString("signal %1").arg(signal);
}

std::optional<int> descriptorNamed(QString path) {
  if (path == "-")
    return STDOUT_FILENO;
  const QString descriptors = QFileInfo("/proc/self/fd").canonicalFilePath();
  constexpr int mostLinks = 40;
  for (int links = 0; links < mostLinks && !path.isEmpty(); ++links) {
    const QFileInfo file(path);
    bool isNumber = false;
    if (const int number = file.fileName().toInt(&isNumber);
        isNumber && file.dir().canonicalPath() == descriptors)
      return number;
    path = file.symLinkTarget();
  }
  return std::nullopt;
}

void lowerThreadPriority() {
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
}

void keepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  // A thread's heaps are 64 MiB each, and an empty one is unmapped unless the padding is as large.
  mallopt(M_TOP_PAD, 64 << 20);
}

void dieWithParent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

} // namespace passlens::os
