#pragma once

#include "core/model/formats/other_formats.h"
#include "core/model/result.h"
#include "core/model/tensor/inputs.h"
#include "core/protocol/mapped_file.h"

#include <QByteArray>
#include <QStringConverter>

#include <optional>

namespace passlens {

/// A user's file as MLIR wants it: UTF-8 without a byte-order mark, or bytecode.
struct Source {
  QByteArray bytes;
  /// The encoding that the file's byte-order mark named, if it had one.
  std::optional<QStringConverter::Encoding> markedEncoding;
  /// Of a large file, which `bytes` then is.
  std::shared_ptr<const MappedFile> mapped;
  /// Whether it is a log that was too large to copy, so that writing to the file changes `bytes`.
  bool isInPlace = false;
  /// The files that it was read from.
  QStringList files;

  /// Whether two readings of a file found the same.
  bool isSameAs(const Source& other) const {
    return isInPlace && other.isInPlace ? mapped->version() == other.mapped->version()
                                        : bytes == other.bytes;
  }

  bool isBytecode() const { return bytes.startsWith("ML\xefR"); }
  bool isText() const { return !isBytecode() && !isBinary(bytes); }
  /// As it goes back into its file.
  QByteArray encoded() const;
};

/// "cannot read 'PATH': CAUSE".
Error cannot(const char* verb, const QString& path, const QString& cause);

/// "-" is standard input. A folder of dumps is read as one log. Nothing that happens to the file
/// afterwards changes what was read, unless it `isInPlace`.
Result<Source> readSource(const QString& path);

/// A .npy file.
Result<GivenInput> readInput(const QString& path);

} // namespace passlens
