#pragma once

// The jobs of the back end. Each may crash or hang this process, and belongs in the sandbox.

#include "core/protocol/messages.h"

#include <mlir/IR/MLIRContext.h>

namespace passlens {

Result<QList<UnloweredOp>> findUnlowered(mlir::MLIRContext& context,
                                         const protocol::FindUnlowered& job);
Result<MachineCode> compileToListings(mlir::MLIRContext& context, const protocol::Compile& job);
QList<Timing> runBenchmark(mlir::MLIRContext& context, const protocol::Benchmark& job);

} // namespace passlens
