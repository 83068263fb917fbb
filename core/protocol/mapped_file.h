#pragma once

#include "core/model/result.h"

#include <QByteArray>
#include <QFile>

#include <memory>

namespace passlens {

/// A large file that client and engines read in place, so that it is in memory once at most. It
/// stays whole when it is removed or replaced.
class MappedFile {
public:
  /// The error is only the cause.
  static Result<std::shared_ptr<const MappedFile>> open(const QString& path);
  /// The one whose `bytes` these are, or null.
  static std::shared_ptr<const MappedFile> behind(const QByteArray& bytes);
  /// From now on, what another program cuts off a mapped file reads as zeros, and is no SIGBUS.
  static void surviveTruncation();

  /// Copies of its bytes that are still about turn to zeros.
  ~MappedFile();
  Q_DISABLE_COPY_MOVE(MappedFile)

  /// Not a copy. A zero follows them.
  QByteArray bytes() const { return QByteArray::fromRawData(start_, size_); }
  /// By which another process opens this very file.
  QString sharedPath() const;
  /// Gives the pages that have been read back to the system, which can read them again.
  void releasePages() const;

private:
  MappedFile() = default;

  QFile file_;
  char* start_ = nullptr;
  qsizetype size_ = 0;
};

} // namespace passlens
