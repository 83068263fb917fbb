#pragma once

#include "core/client/files/files.h"

namespace passlens {

/// Reads a folder of logs or of numbered .mlir files as one log, with a mark at each compilation.
Result<Source> readDumpFolder(const QString& folder);

} // namespace passlens
