#pragma once

#include "core/model/common/result.h"
#include "core/os/file_version.h"

#include <QByteArray>
#include <QFile>

#include <memory>

namespace passlens {

/// A large file that the client and its engines share, so that it is in memory only once.
class MappedFile {
public:
  /// Maps a sealed copy in memory, which nothing can change. Errors from this and from `open` give
  /// only the cause, without the file's name.
  static Result<std::shared_ptr<const MappedFile>> copyOf(const QString& path);
  /// Maps the file itself. The mapping survives removing or replacing the file, but not writing it.
  static Result<std::shared_ptr<const MappedFile>> open(const QString& path);
  /// Returns the mapped file whose whole content `bytes` is, or null.
  static std::shared_ptr<const MappedFile> behind(const QByteArray& bytes);
  /// Installs a SIGBUS handler, so that a mapped file reads as zeros once it is truncated.
  static void surviveTruncation();

  /// Any remaining results of `bytes` read as zeros afterwards.
  ~MappedFile();
  Q_DISABLE_COPY_MOVE(MappedFile)

  /// Returns the mapped bytes without copying them. A zero byte follows them.
  QByteArray bytes() const { return QByteArray::fromRawData(start_, size_); }
  /// Returns the version that the file had when it was opened.
  const FileVersion& version() const { return version_; }
  /// Whether the file has been written to. If so, nothing that was read from it can be trusted.
  bool hasChanged() const { return FileVersion::of(file_.handle()) != version_; }
  /// Returns a path by which another process can open this same file.
  QString sharedPath() const;
  /// Gives the pages that have been read back to the system, which can read them again.
  void releasePages() const;

private:
  MappedFile() = default;
  /// Maps a file whose `file_` is already open.
  static Result<std::shared_ptr<const MappedFile>> map(const std::shared_ptr<MappedFile>& mapped);

  QFile file_;
  FileVersion version_;
  char* start_ = nullptr;
  qsizetype size_ = 0;
};

} // namespace passlens
