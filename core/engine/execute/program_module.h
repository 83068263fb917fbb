#pragma once

#include "core/model/execution/execution.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Reads a program's bytecode, and erases its transform scripts. Throws an ExecutionFailure.
mlir::OwningOpRef<mlir::ModuleOp> loadProgram(mlir::MLIRContext& context,
                                              const QByteArray& bytecode);

/// Makes every resource a plain constant, since several of MLIR's passes crash on resources.
/// Returns a note if some had no values.
QStringList fillWeights(mlir::ModuleOp module, quint64 seed);

/// Says which shapes were made up for arguments.
QStringList notesOnShapes(const Signature& signature);

} // namespace passlens
