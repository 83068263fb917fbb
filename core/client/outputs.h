#pragma once

#include "core/model/result.h"

#include <QStringList>

namespace passlens {

/// Refuses an output that is one of the inputs, or another output, under whatever name. "-" is
/// standard input among the inputs, and standard output among the outputs.
Result<> checkOutputs(const QStringList& outputs, const QStringList& inputs);

/// Whether each write to it goes after the last: "-", /dev/stdout, a pipe or a device.
bool isStream(const QString& path);

/// A write that fails leaves the old file whole. A stream is added to.
Result<> writeFile(const QString& path, const QByteArray& bytes);

/// For a file that the user has not named: STEM + SUFFIX, or else STEM-2 + SUFFIX and so on.
QString freePath(const QString& stem, const QString& suffix);
/// Writes to such a path, unless one on the way holds these bytes already. Returns the path.
Result<QString> writeNewFile(const QString& stem, const QString& suffix, const QByteArray& bytes);

} // namespace passlens
