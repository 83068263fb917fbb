#pragma once

#include "core/model/pipeline/pipeline.h"
#include "core/model/run/export_format.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

/// Exports a snapshot. MLIR text is what `mlir-opt` prints, byte for byte.
Result<QByteArray> exportOf(const Snapshot& snapshot, ExportFormat format, bool withLocations);

/// Returns the IR with `pass` in a resource that `mlir-opt --run-reproducer` runs.
QByteArray reproducerOf(const Snapshot& snapshot, const PassSpec& pass);

} // namespace passlens
