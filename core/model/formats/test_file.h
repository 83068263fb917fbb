#pragma once

#include "core/model/run/input_info.h"

#include <optional>

// These functions read the split markers of MLIR tests and the pipelines of crash reproducers.

namespace passlens {

/// Returns "line 12, @name" for each part between `// -----` lines, or nothing for an unsplit file.
QStringList partTitlesOf(const QByteArray& text);
/// Blanks the other parts, so that every line keeps its number. Parts count from 1.
Result<QByteArray> onlyPart(const QByteArray& text, int part);

/// Returns the pipeline of a crash reproducer, or nullopt for any other text.
std::optional<QString> reproducerPipelineOf(const QByteArray& text);

} // namespace passlens
