#pragma once

#include "core/model/formats/reading.h"

#include <optional>

// What MLIR's tests and reproducers say about themselves in their text.

namespace passlens {

/// "line 12, @name" for each part between `// -----` lines. Nothing for a file that is not split.
QStringList partTitlesOf(const QByteArray& text);
/// The text with the other parts blank, so that every line keeps its number. Parts count from 1.
Result<QByteArray> onlyPart(const QByteArray& text, int part);

/// Nothing unless the text is a crash reproducer.
std::optional<QString> reproducerPipelineOf(const QByteArray& text);

} // namespace passlens
