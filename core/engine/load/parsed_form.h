#pragma once

#include "core/model/run/input_info.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

/// Parses a text-only snapshot with MLIR 22, and gives each op the id of the transcript's op on the
/// same line. Any other snapshot is returned as it is.
Result<Snapshot> parsedFormOf(const Snapshot& snapshot, const LoadOptions& options);

} // namespace passlens
