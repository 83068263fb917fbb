#pragma once

#include "core/model/common/ids.h"
#include "core/recorder/stamps.h"
#include "core/recorder/traced_ops.h"

#include <mlir/IR/BuiltinOps.h>

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

namespace passlens {

using SourcePositions = llvm::DenseMap<mlir::Operation*, Position>;

/// The lifetime of an op, from the step that made it to the first step that lacks it.
struct OpLifetime {
  mlir::OperationName name;
  /// The ops that this op was derived from, in the step before `bornIn`.
  llvm::SmallVector<OpId, 1> parents;
  Position source;
  StepIndex bornIn;
  StepIndex goneIn{INT_MAX};
  /// See `Relative::priority`.
  int priority = 0;
};

struct OpCounts {
  int total = 0;
  /// The number of ops whose origin in step 0 is known.
  int traced = 0;
  llvm::DenseMap<mlir::OperationName, int> byName = llvm::DenseMap<mlir::OperationName, int>();
};

/// Knows which op came from which, and so from where in the user's file. One thread may update it
/// while others read.
class Lineage {
public:
  /// Gives each op of the file its id. An op without a position takes that of the enclosing op.
  TracedOps adoptInput(mlir::ModuleOp module, const SourcePositions& positions);
  /// Gives each op of the next step its id.
  void addStep(TracedOps& ops, StepIndex step);
  /// Stamps the ids of the latest step on that step's module, or on a clone of it.
  void stamp(mlir::ModuleOp module) const;
  /// Counts the ops of the latest step.
  OpCounts countOps() const;

  // The next three functions work on stamped IR (see stamps.h).
  static OpId idOf(mlir::Operation* op);
  /// Returns null if the module has no op with that id.
  static mlir::Operation* find(mlir::ModuleOp module, OpId id);
  /// Gives every op back the location that it would have without Passlens.
  static void removeStamps(mlir::ModuleOp module);

  bool knows(OpId op) const;
  OpLifetime lifetimeOf(OpId op) const;
  std::vector<OpId> childrenOf(OpId op) const;
  /// Returns the chain of the op's first parents, oldest first.
  std::vector<OpId> ancestorsOf(OpId op) const;
  /// Returns the ops of step 0 at a position in the file. Column 0 matches any column.
  std::vector<OpId> inputOpsAt(Position place) const;

  /// Looks among `origin` and the ops derived from it for a live op at `address`, or else for an op
  /// called `name`. Returns `origin` if neither is found.
  OpId derivedOp(OpId origin, mlir::Operation* address, llvm::StringRef name) const;

  /// Returns an empty subject for `OpId::None`.
  Subject subjectOf(OpId op) const;
  /// `op` must be stamped.
  Subject subjectOf(mlir::Operation* op) const { return subjectOf(idOf(op)); }

  SourceFinder sourceFinder() const;

  /// Returns the number of ids given out, which is also the next op's id.
  int count() const;

  // Makes the ops of the latest step those of step 0, under the same ids. It is called on entering
  // a pass, whose rewrites then become the steps.
  void restart();
  OpId addBorn(mlir::OperationName name, OpId parent, int priority, StepIndex step);
  /// Adds one op, for a source that works out the origins itself.
  OpId addOp(OpLifetime life);
  /// Whether an op comes from one of step 0.
  bool isTraced(OpId op) const;
  void markGone(OpId op, StepIndex step);
  /// Marks every op that is not in `module` as gone by `step`.
  void keepOnly(mlir::ModuleOp module, StepIndex step);

private:
  struct Record : OpLifetime {
    /// The address is only compared, since the op may be erased.
    mlir::Operation* address = nullptr;
    /// The op's latest location, and the stamp that wraps it.
    mlir::LocationAttr location;
    mlir::LocationAttr stamp;
    bool isTraced = false;
    /// The ops that were derived from this op.
    std::vector<OpId> children;
  };

  const Record& recordOf(OpId op) const { return records_[static_cast<size_t>(op)]; }
  Record& recordOf(OpId op) { return records_[static_cast<size_t>(op)]; }
  /// Adds a record. An op with parents takes the source position of the first.
  OpId add(OpLifetime life);
  void keepSurvivors(TracedOps& ops);
  /// Makes `ops`, which all have ids, the latest step.
  void settle(const TracedOps& ops);

  mutable std::mutex mutex_;
  std::deque<Record> records_;
  /// The ops of the latest step.
  std::vector<OpId> living_;
  StepIndex latestStep_;
  /// All ops of step 0 have ids below this number.
  int inputCount_ = 0;
};

} // namespace passlens
