#pragma once

#include "core/engine/record/snapshot.h"
#include "core/model/formats/reading.h"

namespace passlens {

/// The snapshot itself, or for one that is kept as text, that text as MLIR 22 reads it. Its ops
/// have the ids of those on the same lines.
Result<Snapshot> parsedFormOf(const Snapshot& snapshot, const LoadOptions& options);

} // namespace passlens
