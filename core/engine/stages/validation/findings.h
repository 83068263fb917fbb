#pragma once

#include "core/engine/record/diagnostic_log.h"
#include "core/engine/record/lineage.h"
#include "core/model/finding.h"

#include <unordered_map>

namespace passlens {

/// Gathers the findings on a module, each once.
class Findings {
public:
  Findings(mlir::ModuleOp module, const Lineage& lineage);

  void add(mlir::Operation* op, FindingKind kind, QString message,
           std::optional<Measure> measure = {});
  void addErrors(DiagnosticLog& log, FindingKind kind);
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
