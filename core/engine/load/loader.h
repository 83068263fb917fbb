#pragma once

#include "core/engine/record/lineage.h"

#include <mlir/IR/AsmState.h>
#include <mlir/IR/OwningOpRef.h>

#include <QByteArray>

namespace passlens {

struct LoadedModule {
  /// Null if the file does not parse; a diagnostic then says why.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Where the parser saw each op. For bytecode, where the op stands in its text.
  SourcePositions positions = SourcePositions();
};

bool isMlirBytecode(const QByteArray& source);

/// Reads text or bytecode, without verifying it.
LoadedModule loadModule(mlir::MLIRContext& context, const QString& fileName,
                        const QByteArray& source, mlir::FallbackAsmResourceMap& externalResources,
                        bool findsPositions = true);

/// Where each op stands when the module is printed.
SourcePositions positionsInText(mlir::ModuleOp module);

} // namespace passlens
