#pragma once

#include "core/model/run/input_info.h"

namespace passlens {

/// Returns the `// RUN:` commands of a lit test that have passes, with lit's `DEFINE`s and paths
/// substituted. `a && b` is two commands.
QList<RunLine> runLinesOf(const QByteArray& text, const QString& fileName,
                          const QString& optTool = {});

} // namespace passlens
