#pragma once

#include "core/model/formats/reading.h"

namespace passlens {

/// The `// RUN:` commands of a lit test that have passes, with lit's `DEFINE`s and paths put in.
/// `a && b` is two commands.
QList<RunLine> runLinesOf(const QByteArray& text, const QString& fileName,
                          const QString& optTool = {});

} // namespace passlens
