#pragma once

#include "core/model/diagnostic.h"
#include "core/model/step.h"

#include <mlir/IR/BuiltinOps.h>

#include <QList>

#include <deque>
#include <mutex>
#include <vector>

namespace passlens {

using SourcePositions = llvm::DenseMap<mlir::Operation*, Position>;

/// An op, from the step that made it to the first that lacks it.
struct Life {
  mlir::OperationName name;
  /// The ops of the step before its first that it came from.
  llvm::SmallVector<OpId, 1> parents;
  Position source;
  StepIndex bornIn;
  StepIndex goneIn{INT_MAX};
  /// See `Relative::standing`.
  int standing = 0;
};

/// See `Relative::standing`.
int standingOf(mlir::Operation* op);

/// Knows which op came from which, and so from where in the user's file. One thread may update it
/// while others read.
class Lineage {
public:
  /// Gives each op of the file its id. One without a position takes its parent's.
  void adoptInput(mlir::ModuleOp module, const SourcePositions& positions);

  /// Call these around each pass. Afterwards every op has an id again.
  static void beforePass(mlir::ModuleOp module, const QString& passName);
  /// `strangers` are new ops that are known to have no parent, with their places in the file.
  void afterPass(mlir::ModuleOp module, StepIndex step,
                 const SourcePositions& strangers = SourcePositions());
  /// Gives the latest step the figures of its IR.
  void countOps(Step& step) const;

  static OpId idOf(mlir::Operation* op);
  /// Null if the module has no op with that id.
  static mlir::Operation* find(mlir::ModuleOp module, OpId id);
  /// For another form of an op that has an id.
  static void stampAs(mlir::Operation* op, OpId id);
  /// Gives every op back the location that it would have without Passlens.
  static void removeStamps(mlir::ModuleOp module);

  bool knows(OpId op) const;
  Life lifeOf(OpId op) const;
  std::vector<OpId> childrenOf(OpId op) const;
  /// Its first parent, that op's, and so on, with the oldest first.
  QList<OpId> forebearsOf(OpId op) const;
  /// The ops of step 0 at a place in the file. Column 0 is any.
  QList<OpId> inputOpsAt(Position place) const;

  /// An op of the latest step for one that its pass may have replaced: one named `name`, if any is.
  OpId heirOf(OpId op, const QString& name) const;

  Subject subjectOf(mlir::Operation* op) const;
  /// For a location that may hold the stamps of several ops, or of none.
  Subject subjectOf(mlir::Location location) const;

  /// The id that the next op will get.
  int count() const;

  // For the inside of a pass, whose steps are told by events.
  /// The ops of the latest step become those of step 0, under the same ids.
  void restart();
  OpId addBorn(mlir::OperationName name, OpId parent, int standing, StepIndex step);
  void markGone(OpId op, StepIndex step);
  /// All that are not in the module are gone by `step`.
  void keepOnly(mlir::ModuleOp module, StepIndex step);

private:
  struct Record : Life {
    /// Only ever compared: the op may be gone.
    mlir::Operation* address = nullptr;
    /// Of a constant's value.
    size_t valueHash = 0;
    bool isTraced = false;
    /// The ops that came from it.
    std::vector<OpId> children;
  };
  class Update;

  const Record& recordOf(OpId op) const { return records_[static_cast<size_t>(op)]; }
  Record& recordOf(OpId op) { return records_[static_cast<size_t>(op)]; }
  /// Its source is its first parent's.
  OpId add(Life life);

  mutable std::mutex mutex_;
  std::deque<Record> records_;
  /// The ops of the latest step.
  std::vector<OpId> living_;
  StepIndex latestStep_;
  /// No op of step 0 has an id from here on.
  int inputCount_ = 0;
};

} // namespace passlens
