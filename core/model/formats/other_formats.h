#pragma once

#include <QByteArray>
#include <QString>

namespace passlens {

/// Looks for a zero byte in the first MiB only, so that a large file is not read in full. A log may
/// have a stray one.
bool isBinary(const QByteArray& bytes);

/// Says what a binary file that is not MLIR bytecode is, and how to convert it to MLIR.
QString describeBinary(const QString& fileName, const QByteArray& bytes);

/// Whether the bytes start as a file from `passlens record` does.
bool isRecording(const QByteArray& bytes);

} // namespace passlens
