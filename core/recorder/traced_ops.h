#pragma once

#include "core/model/common/op_id.h"

#include <mlir/IR/Operation.h>

#include <deque>
#include <functional>

namespace passlens {

/// Returns the line and column, in the input, of the op that an op came from.
using SourceFinder = std::function<std::pair<int, int>(OpId)>;

/// See `Relative::priority`.
int priorityOf(mlir::Operation* op);

/// An op of a step that is being added, with what is known of its origin.
struct TracedOp {
  mlir::Operation* op;
  // These fields cache the op's own, since revisiting the ops of a large module is slow.
  mlir::OperationName name;
  mlir::Location location;
  int priority;
  /// An op of the previous step has its id from the start. The others get theirs last.
  OpId id = OpId::None;
  /// The ops of the previous step that this op was derived from, or its own id if it survived.
  llvm::SmallVector<OpId, 1> parents;
};

/// Holds ops in pre-order. A vector's one large block would touch fresh pages at every step.
using TracedOps = std::deque<TracedOp>;

/// Lists `root` and the ops in it, without ids or parents.
TracedOps untracedOpsOf(mlir::Operation* root);

/// Gives an op of unknown origin the parents of one of its users, or else of the enclosing op.
void adoptOrphans(TracedOps& ops);

} // namespace passlens
