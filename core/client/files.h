#pragma once

#include "core/model/result.h"
#include "core/model/tensor/inputs.h"

#include <QByteArray>
#include <QStringConverter>

#include <optional>

namespace passlens {

/// A user's file as MLIR wants it: UTF-8 without a byte-order mark, or bytecode.
struct Source {
  QByteArray bytes;
  /// The encoding that the file's byte-order mark named, if it had one.
  std::optional<QStringConverter::Encoding> markedEncoding;

  bool isBytecode() const { return bytes.startsWith("ML\xefR"); }
  bool isText() const { return !isBytecode() && !bytes.contains('\0'); }
  /// As it goes back into its file.
  QByteArray encoded() const;
};

/// "-" is standard input. A folder of dumps is read as one log.
Result<Source> readSource(const QString& path);

/// A .npy file.
Result<GivenInput> readInput(const QString& path);

/// A write that fails leaves the old file whole. "-" is standard output.
Result<> writeFile(const QString& path, const QByteArray& bytes);

} // namespace passlens
