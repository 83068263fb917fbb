#pragma once

#include "core/model/diagnostic.h"

#include <mlir/IR/BuiltinOps.h>

#include <mutex>
#include <vector>

namespace passlens {

using SourcePositions = llvm::DenseMap<mlir::Operation*, Position>;

/// Knows which op came from which, and so from where in the user's file. One thread may update it
/// while others read.
class Lineage {
public:
  /// Gives each op of the file its id. One without a position takes its parent's.
  void adoptInput(mlir::ModuleOp module, const SourcePositions& positions);

  /// Call these around each pass. Afterwards every op has an id again.
  static void beforePass(mlir::ModuleOp module, const QString& passName);
  void afterPass(mlir::ModuleOp module);

  static OpId idOf(mlir::Operation* op);
  /// Gives every op back the location that it would have without Passlens.
  static void removeStamps(mlir::ModuleOp module);

  /// An op of the latest step for one that its pass may have replaced: one named `name`, if any is.
  OpId heirOf(OpId op, const QString& name) const;
  bool isTraced(OpId op) const;
  Subject subjectOf(mlir::Operation* op) const;
  /// For a location that may hold the stamps of several ops, or of none.
  Subject subjectOf(mlir::Location location) const;

private:
  struct Record {
    mlir::OperationName name;
    /// Only ever compared: the op may be gone.
    mlir::Operation* address;
    /// Of a constant's value.
    size_t valueHash;
    /// The ops of the step before its first that it came from.
    llvm::SmallVector<OpId, 1> parents;
    Position source;
    bool isTraced;
    /// The ops that came from it.
    std::vector<OpId> children;
  };
  class Update;

  const Record& recordOf(OpId op) const { return records_[static_cast<size_t>(op)]; }
  OpId add(mlir::Operation* op, llvm::ArrayRef<OpId> parents);

  mutable std::mutex mutex_;
  std::vector<Record> records_;
  /// The ops of the latest step.
  std::vector<OpId> living_;
};

} // namespace passlens
