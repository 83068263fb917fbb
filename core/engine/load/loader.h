#pragma once

#include "core/recorder/snapshots/lineage.h"

#include <mlir/IR/AsmState.h>
#include <mlir/IR/OwningOpRef.h>

#include <QByteArray>

namespace passlens {

struct LoadedModule {
  /// The module is null if the file does not parse. A diagnostic then says why.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The position of each op in the file or, for bytecode, in the printed module.
  SourcePositions positions = SourcePositions();
};

bool isMlirBytecode(const QByteArray& source);

/// Reads text or bytecode, without verifying it.
LoadedModule loadModule(mlir::MLIRContext& context, const QString& fileName,
                        const QByteArray& source, mlir::FallbackAsmResourceMap& externalResources,
                        bool findsPositions = true);

/// Returns the position of each op in the printed module.
SourcePositions positionsInText(mlir::ModuleOp module);

} // namespace passlens
