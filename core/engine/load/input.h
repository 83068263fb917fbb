#pragma once

#include "core/engine/load/context.h"
#include "core/engine/load/loader.h"
#include "core/model/finding.h"

namespace passlens {

/// A user's file as MLIR 22 has it, with all that it depends on.
struct Input {
  std::unique_ptr<mlir::MLIRContext> context;
  std::unique_ptr<mlir::FallbackAsmResourceMap> resources =
      std::make_unique<mlir::FallbackAsmResourceMap>();
  LoadedModule loaded;
  bool isValid = false;
  /// Without the verifier's errors.
  QList<Diagnostic> diagnostics;
  /// `Foreign` if the first thing that does not parse is an op of an unknown dialect.
  Reading reading;
  /// What an upgrade could not do. Their subjects have no op.
  QList<Finding> obstacles;
};

/// Reads and verifies text or bytecode, and converts it if it is of another release. The error is
/// one of the plugins or the IRDL file.
Result<Input> loadInput(const QString& fileName, const QByteArray& source,
                        const LoadOptions& options);

} // namespace passlens
