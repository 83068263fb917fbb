#pragma once

#include <mlir/Pass/PassManager.h>

namespace passlens {

/// Adds the instrumentation that writes each pass to the recording, unless the manager has it.
void watchPassesOf(mlir::PassManager& manager);

} // namespace passlens
