#pragma once

#include "core/engine/load/context.h"
#include "core/engine/load/loader.h"
#include "core/model/tosa/finding.h"

namespace passlens {

/// A user's file as loaded by MLIR 22, with the context and resources that it depends on.
struct Input {
  std::unique_ptr<mlir::MLIRContext> context;
  std::unique_ptr<mlir::FallbackAsmResourceMap> resources =
      std::make_unique<mlir::FallbackAsmResourceMap>();
  LoadedModule loaded;
  bool isValid = false;
  /// The diagnostics of loading, without the verifier's errors.
  QList<Diagnostic> diagnostics;
  /// Whether the first thing that does not parse is an op of an unknown dialect.
  bool isForeign = false;
  InputInfo info;
  /// The ops that an upgrade could not convert. Their subjects have a position but no op id.
  QList<Finding> obstacles;
};

/// Reads and verifies a file as it stands, in a context of its own.
Result<Input> loadAsItIs(const QString& fileName, const QByteArray& source,
                         const LoadOptions& options);

/// Reads and verifies text or bytecode, and converts it if it is of another release. An error is
/// returned only if a plugin or the IRDL file fails to load.
Result<Input> loadInput(const QString& fileName, const QByteArray& source,
                        const LoadOptions& options);

} // namespace passlens
