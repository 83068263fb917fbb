#pragma once

#include "core/engine/execute/keeping.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passlens {

inline constexpr const char* entrySymbol = "passlens_entry";

/// Turns a spare form into a function without arguments or results, which works on `inputs` and
/// keeps its outputs.
void makeEntry(mlir::FunctionOpInterface function, const Signature& signature, QList<Tensor> inputs,
               Keeper& keeper, HostOps& hostOps, Glue& glue);

/// A function named `entrySymbol`: `function` itself if nothing calls it, a copy if
/// something does, and for one in the LLVM dialect a caller with its earlier type.
mlir::FunctionOpInterface spareFormOf(mlir::FunctionOpInterface function);

} // namespace passlens
