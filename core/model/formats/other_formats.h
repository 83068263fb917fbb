#pragma once

#include <QByteArray>
#include <QString>

namespace passlens {

/// By its start, so that a large file is not read for it.
inline bool isBinary(const QByteArray& bytes) {
  return QByteArrayView(bytes).first(std::min<qsizetype>(bytes.size(), 1 << 20)).contains('\0');
}

/// For a file that is neither text nor MLIR bytecode: what it is, and how to make MLIR of it.
QString describeBinary(const QString& fileName, const QByteArray& bytes);

} // namespace passlens
