#pragma once

#include "core/model/diagnostic.h"
#include "core/model/step.h"

#include <mlir/IR/BuiltinOps.h>

#include <QList>

#include <deque>
#include <mutex>
#include <optional>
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

/// An op of a step that is being added, with what is known of its origin.
struct TracedOp {
  mlir::Operation* op;
  // These repeat what is asked of the op, since a large module's ops are slow to come back to.
  mlir::OperationName name;
  mlir::Location location;
  int standing;
  /// Set from the start for an op that was in the step before, and for all once the step is added.
  OpId id = OpId::None;
  /// The ops of the step before that it came from, or that it is.
  llvm::SmallVector<OpId, 1> parents;
  /// Set for a new op that is known to have no parent: its place in the file, if it has one.
  std::optional<Position> source;
};

/// Parents before children. Not a vector, whose one large block would be fresh pages at every step.
using TracedOps = std::deque<TracedOp>;

/// With nothing known of them yet.
TracedOps untracedOpsOf(mlir::Operation* root);

/// Knows which op came from which, and so from where in the user's file. One thread may update it
/// while others read.
class Lineage {
public:
  /// Gives each op of the file its id. One without a position takes its parent's.
  TracedOps adoptInput(mlir::ModuleOp module, const SourcePositions& positions);
  /// Gives each op of the next step its id.
  void addStep(TracedOps& ops, StepIndex step);
  /// Puts the ids of the latest step on its module, or on a clone of that.
  void stamp(mlir::ModuleOp module) const;
  /// Gives the latest step the figures of its IR.
  void countOps(Step& step) const;

  // These four are for stamped IR.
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

  /// The op of the latest step that is, or came from, `origin`, and is at `address` or else has
  /// `name`. Failing both, `origin` itself.
  OpId derivedOp(OpId origin, mlir::Operation* address, const QString& name) const;

  /// Empty for None.
  Subject subjectOf(OpId op) const;
  /// Of a stamped op.
  Subject subjectOf(mlir::Operation* op) const { return subjectOf(idOf(op)); }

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
    /// Its latest, and the stamp that wraps that.
    mlir::LocationAttr location;
    mlir::LocationAttr stamp;
    bool isTraced = false;
    /// The ops that came from it.
    std::vector<OpId> children;
  };

  const Record& recordOf(OpId op) const { return records_[static_cast<size_t>(op)]; }
  Record& recordOf(OpId op) { return records_[static_cast<size_t>(op)]; }
  /// Its source is its first parent's.
  OpId add(Life life);
  void keepSurvivors(TracedOps& ops);
  /// Makes them, which all have ids, the latest step.
  void settle(const TracedOps& ops);

  mutable std::mutex mutex_;
  std::deque<Record> records_;
  /// The ops of the latest step.
  std::vector<OpId> living_;
  StepIndex latestStep_;
  /// No op of step 0 has an id from here on.
  int inputCount_ = 0;
};

} // namespace passlens
