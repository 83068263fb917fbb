#pragma once

#include "core/model/result.h"
#include "core/protocol/file_version.h"

#include <QByteArray>
#include <QFile>

#include <memory>

namespace passlens {

/// A large file that the client and its engines share, so that it is in memory only once.
class MappedFile {
public:
  // The error of each is only the cause.
  /// A sealed copy in memory, which nothing can change.
  static Result<std::shared_ptr<const MappedFile>> copyOf(const QString& path);
  /// The file itself. It stays whole when it is removed or replaced, but not when it is written to.
  static Result<std::shared_ptr<const MappedFile>> open(const QString& path);
  /// The one whose `bytes` these are, or null.
  static std::shared_ptr<const MappedFile> behind(const QByteArray& bytes);
  /// From now on, what another program cuts off an opened file reads as zeros, and is no SIGBUS.
  static void surviveTruncation();

  /// Copies of its bytes that are still about turn to zeros.
  ~MappedFile();
  Q_DISABLE_COPY_MOVE(MappedFile)

  /// Not a copy. A zero follows them.
  QByteArray bytes() const { return QByteArray::fromRawData(start_, size_); }
  /// As it was opened.
  const FileVersion& version() const { return version_; }
  /// Whether it has been written to. If so, nothing that was read from it can be trusted.
  bool hasChanged() const { return FileVersion::of(file_.handle()) != version_; }
  /// By which another process opens this very file.
  QString sharedPath() const;
  /// Gives the pages that have been read back to the system, which can read them again.
  void releasePages() const;

private:
  MappedFile() = default;
  /// Its file is open.
  static Result<std::shared_ptr<const MappedFile>> map(const std::shared_ptr<MappedFile>& mapped);

  QFile file_;
  FileVersion version_;
  char* start_ = nullptr;
  qsizetype size_ = 0;
};

} // namespace passlens
