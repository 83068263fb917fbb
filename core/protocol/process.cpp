#include "core/protocol/process.h"

#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

namespace passlens::protocol {

QString takeText(int descriptor) {
  constexpr qsizetype mostBytes = 16 << 20;
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || status.st_size == 0)
    return {};
  QByteArray bytes(std::min<qsizetype>(status.st_size, mostBytes), 0);
  if (pread(descriptor, bytes.data(), bytes.size(), 0) < 0 || ftruncate(descriptor, 0) != 0)
    return {};
  return QString::fromUtf8(bytes) + (status.st_size > mostBytes ? "\n(cut off at 16 MiB)\n" : "");
}

void tuneAllocator(Process process) {
  // What another thread frees into glibc's fast bins is merged at once by the next that allocates,
  // which may be the window's.
  if (process == Process::Client)
    mallopt(M_MXFAST, 0);
  // A step's text passes through several buffers, and fresh pages cost more than the copying.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

} // namespace passlens::protocol
