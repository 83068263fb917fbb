#pragma once

#include "core/engine/record/snapshot.h"
#include "core/model/export_format.h"
#include "core/model/pipeline.h"

namespace passlens {

/// Text is what `mlir-opt` prints, byte for byte.
Result<QByteArray> exportOf(const Snapshot& snapshot, ExportFormat format, bool withLocations);

/// The IR, with `pass` in a resource that `mlir-opt --run-reproducer` runs.
QByteArray reproducerOf(const Snapshot& snapshot, const PassSpec& pass);

} // namespace passlens
