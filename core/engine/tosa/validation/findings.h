#pragma once

#include "core/model/tosa/finding.h"
#include "core/recorder/diagnostic_log.h"
#include "core/recorder/snapshots/lineage.h"

#include <unordered_map>

namespace passlens {

/// Strips the prefix that names the op from one of MLIR's messages.
QString withoutOpName(QString message, mlir::Operation* op);

/// Gathers the findings on a module, each once.
class Findings {
public:
  Findings(mlir::ModuleOp module, const Lineage& lineage);

  /// Adds a finding, and fills in the op's name and position.
  void add(mlir::Operation* op, Finding finding);
  void add(mlir::Operation* op, FindingKind kind, const QString& message) {
    add(op, {.kind = kind, .message = message});
  }
  /// Adds a verifier error, or quotes it in the op's finding on a broken rule if there is one.
  void addVerifierError(mlir::Operation* op, const QString& message);
  void addErrors(DiagnosticLog& log, FindingKind kind);
  bool has(mlir::Operation* op) const { return byOp_.contains(op); }
  bool has(mlir::Operation* op, FindingKind kind) const;

  /// Returns the op with this stamped location, which a clone may share, or else the module.
  mlir::Operation* opAt(mlir::Location location) const;

  /// Takes the findings, in the order of the user's file.
  QList<Finding> take();

private:
  mlir::ModuleOp module_;
  const Lineage& lineage_;
  std::unordered_map<OpId, mlir::Operation*> opsById_;
  llvm::MapVector<mlir::Operation*, QList<Finding>> byOp_;
};

} // namespace passlens
