#pragma once

#include "core/engine/execute/glue.h"

namespace passlens {

/// Checks each divisor, and each index that is computed from data, before it is used. Otherwise the
/// compiler may turn the fault into any result at all.
void addGuards(mlir::ModuleOp module, Glue& glue);

} // namespace passlens
