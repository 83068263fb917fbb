#pragma once

#include "core/engine/load/loader.h"

namespace passlens {

/// Reads bytecode of MLIR 16 to 22 into a stand-in context.
LoadedModule loadOldBytecode(mlir::MLIRContext& standIn, const QString& fileName,
                             const QByteArray& source, mlir::FallbackAsmResourceMap& resources);

} // namespace passlens
