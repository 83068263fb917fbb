#pragma once

#include <QByteArray>
#include <QString>

namespace passlens {

/// For a file that is neither text nor MLIR bytecode: what it is, and how to make MLIR of it.
QString describeBinary(const QString& fileName, const QByteArray& bytes);

} // namespace passlens
