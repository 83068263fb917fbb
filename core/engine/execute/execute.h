#pragma once

#include "core/model/execution/execution.h"

#include <mlir/IR/MLIRContext.h>

// Every step runs by one route. Before any pass sees the program, each TOSA op is replaced by a
// call to the reference. What is left is lowered and compiled by MLIR. So step 0 gives the
// specification's result, and a later step differs from it only by what its passes did.

namespace passlens {

std::unique_ptr<mlir::MLIRContext> makeExecutionContext();

/// Compiles and runs a program, which may crash or hang this process, or print.
Execution execute(mlir::MLIRContext& context, const Program& program, const InputChoice& inputs,
                  const Probes& probes);

} // namespace passlens
