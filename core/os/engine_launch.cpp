#include "core/os/engine_launch.h"

#include <sys/stat.h>
#include <unistd.h>

namespace passlens::os {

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

} // namespace passlens::os
