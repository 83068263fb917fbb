#pragma once

#include "core/engine/execute/probes.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

inline constexpr const char* entrySymbol = "passlens_entry";

/// Turns the result of `spareFormOf` into a function without arguments or results, which reads
/// `inputs` and captures its outputs through `valueProbes`.
void makeEntry(mlir::FunctionOpInterface function, const Signature& signature, QList<Tensor> inputs,
               ValueProbes& valueProbes, HostOps& hostOps, Glue& glue);

/// Returns a function named `entrySymbol` that may be rewritten: `function` itself if nothing calls
/// it, or else a copy. An LLVM function gets a caller that has its type from before lowering.
mlir::FunctionOpInterface spareFormOf(mlir::FunctionOpInterface function);

} // namespace passlens
