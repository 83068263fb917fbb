#pragma once

#include "core/model/ids.h"

#include <mlir/IR/BuiltinOps.h>

#include <unordered_map>
#include <unordered_set>

namespace passlens {

/// What a pass did to ops that it did not build. Locations do not tell, so it is worked out from
/// the IR before and after, and only when somebody asks.
struct StepChanges {
  /// Other attributes, types or operands. Using the heir of an op that went is no change.
  std::unordered_set<OpId> changed;
  /// An op that went, and the older op of the same name that took over its uses, as in `cse`.
  std::unordered_map<OpId, OpId> mergedInto;
  std::unordered_multimap<OpId, OpId> mergedFrom;
};

StepChanges changesBetween(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace passlens
