#pragma once

#include <QFile>

#include <optional>
#include <sys/stat.h>

namespace passlens {

/// Identifies a file, with the size and time that change when it is written to.
struct FileVersion {
  dev_t device = 0;
  ino_t inode = 0;
  bool isRegular = false;
  qint64 size = 0;
  qint64 modifiedNanoseconds = 0;

  static std::optional<FileVersion> of(const QString& path) {
    struct stat status{};
    return stat(QFile::encodeName(path).constData(), &status) == 0 ? std::optional(of(status))
                                                                   : std::nullopt;
  }
  static std::optional<FileVersion> of(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 ? std::optional(of(status)) : std::nullopt;
  }
  static FileVersion of(const struct stat& status) {
    return {status.st_dev, status.st_ino, S_ISREG(status.st_mode), status.st_size,
            (status.st_mtim.tv_sec * qint64{1'000'000'000}) + status.st_mtim.tv_nsec};
  }

  bool operator==(const FileVersion&) const = default;
};

} // namespace passlens
