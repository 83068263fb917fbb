#pragma once

#include "core/engine/record/diagnostic_log.h"
#include "core/engine/record/lineage.h"
#include "core/model/finding.h"

#include <unordered_map>

namespace passlens {

/// A message of MLIR's without its start, which names the op.
QString withoutOpName(QString message, mlir::Operation* op);

/// Gathers the findings on a module, each once.
class Findings {
public:
  Findings(mlir::ModuleOp module, const Lineage& lineage);

  /// It fills in the op's name and place.
  void add(mlir::Operation* op, Finding finding);
  void add(mlir::Operation* op, FindingKind kind, const QString& message) {
    add(op, {.kind = kind, .message = message});
  }
  /// As `add`, unless the op breaks a rule that is stated with its numbers. That one quotes it.
  void addVerifierError(mlir::Operation* op, const QString& message);
  void addErrors(DiagnosticLog& log, FindingKind kind);
  bool has(mlir::Operation* op) const { return byOp_.contains(op); }
  bool has(mlir::Operation* op, FindingKind kind) const;

  /// The op of the module that a diagnostic on it, or on a clone of it, is about.
  mlir::Operation* opAt(mlir::Location location) const;

  /// In the order of the user's file.
  QList<Finding> take();

private:
  mlir::ModuleOp module_;
  const Lineage& lineage_;
  std::unordered_map<OpId, mlir::Operation*> opsById_;
  llvm::MapVector<mlir::Operation*, QList<Finding>> byOp_;
};

} // namespace passlens
