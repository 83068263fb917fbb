#pragma once

#include "core/model/execution/execution.h"

#include <mlir/IR/MLIRContext.h>

// A step is interpreted if it can be, and else lowered and compiled by MLIR. Either way, the
// reference executes its TOSA ops, and no pass sees them. So step 0 gives the specification's
// result.

namespace passlens {

std::unique_ptr<mlir::MLIRContext> makeExecutionContext();

/// Executes a program, which may crash or hang this process, or print. `onRunning` is called once
/// the JIT is done, since from then on a crash is the program's own.
Execution execute(mlir::MLIRContext& context, const Program& program, const InputChoice& inputs,
                  const Probes& probes, Runner runner, const std::function<void()>& onRunning);

} // namespace passlens
