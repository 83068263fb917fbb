#pragma once

#include "core/engine/execute/host_ops.h"

namespace passlens {

/// Replaces every host op by a call to the runtime, so that no pass of MLIR's ever sees TOSA.
void hostOut(mlir::ModuleOp module, HostOps& hostOps, Glue& glue);

} // namespace passlens
