#pragma once

#include "core/model/common/result.h"
#include "core/model/formats/other_formats.h"
#include "core/os/mapped_file.h"

#include <QByteArray>
#include <QStringConverter>

#include <optional>

namespace passlens {

/// A user's file as MLIR wants it: UTF-8 without a byte-order mark, or bytecode.
struct Source {
  QByteArray bytes;
  /// The encoding that the file's byte-order mark named, if it had one.
  std::optional<QStringConverter::Encoding> markedEncoding;
  /// A large file is mapped, and `bytes` then points into this mapping.
  std::shared_ptr<const MappedFile> mapped;
  /// True for a log that was too large to copy, so that writing to the file changes `bytes`.
  bool isInPlace = false;
  /// Lists the files that the source was read from.
  QStringList files;

  /// Returns whether two reads of a file found the same content.
  bool isSameAs(const Source& other) const {
    return isInPlace && other.isInPlace ? mapped->version() == other.mapped->version()
                                        : bytes == other.bytes;
  }

  bool isBytecode() const { return bytes.startsWith("ML\xefR"); }
  bool isText() const { return !isBytecode() && !isBinary(bytes); }
  /// Returns the bytes in the file's own encoding.
  QByteArray encoded() const;
};

/// Returns an error such as "cannot read 'PATH': CAUSE".
Error cannot(const char* verb, const QString& path, const QString& cause);

/// "-" is standard input. A folder of dumps is read as one log. Nothing that happens to the file
/// afterwards changes what was read, unless it `isInPlace`.
Result<Source> readSource(const QString& path);

/// Reads all of a file as it is.
Result<QByteArray> readBytes(const QString& path);

} // namespace passlens
