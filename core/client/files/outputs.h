#pragma once

#include "core/model/common/result.h"

#include <QStringList>

namespace passlens {

/// Refuses an output that is one of the inputs, or another output, under whatever name. "-" is
/// standard input among the inputs, and standard output among the outputs.
Result<> checkOutputs(const QStringList& outputs, const QStringList& inputs);

/// Returns true for a path that can only be appended to: "-", /dev/stdout, a pipe or a device.
bool isStream(const QString& path);

/// A write that fails leaves the old file whole. A stream is appended to.
Result<> writeFile(const QString& path, const QByteArray& bytes);

/// Returns the first unused path of STEM + SUFFIX, STEM-2 + SUFFIX and so on.
QString freePath(const QString& stem, const QString& suffix);
/// Writes to `freePath`, unless a file on the way there holds these bytes. Returns the path.
Result<QString> writeNewFile(const QString& stem, const QString& suffix, const QByteArray& bytes);

} // namespace passlens
