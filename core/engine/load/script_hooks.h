#pragma once

#include "core/model/run/run_config.h"

#include <mlir/IR/Operation.h>

namespace passlens {

/// Makes MLIR read these texts in place of their files. Call it before any pass runs.
void useEditedFiles(const QList<EditedFile>& files);

/// Calls `run`, and ends any script in it, as a failure, before the first op that `stopsAt` picks.
/// The script prints nothing meanwhile.
void runScriptUpTo(llvm::function_ref<bool(mlir::Operation*)> stopsAt,
                   llvm::function_ref<void()> run);

} // namespace passlens
