#pragma once

#include <mlir/IR/MLIRContext.h>

#include <QString>

namespace passlens {

/// Empty if a trial shows that Passlens sees MLIR's patterns, folds and erasures. Otherwise it says
/// what is missing.
QString checkHooks();

/// Whether an OpTracker hears of an op that libMLIR builds.
bool seesBuiltOps(mlir::MLIRContext& context);

} // namespace passlens
