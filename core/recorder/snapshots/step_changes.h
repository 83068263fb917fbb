#pragma once

#include "core/model/common/ids.h"

#include <mlir/IR/BuiltinOps.h>

#include <unordered_map>
#include <unordered_set>

namespace passlens {

/// An op that was made from text has a hash of that text in this attribute.
inline constexpr const char* transcriptHash = "passlens.hash";

/// Describes what a pass did to ops that it did not build. It is computed on demand, by comparing
/// the IR before and after the pass.
struct StepChanges {
  /// The ops whose attributes, types or operands changed, other than by replacing an erased op.
  std::unordered_set<OpId> changed;
  /// Maps an erased op to the older op of the same name that took over its uses, as in `cse`.
  std::unordered_map<OpId, OpId> mergedInto;
  std::unordered_multimap<OpId, OpId> mergedFrom;
  /// Whether the step has new ops of uncertain origin, constants aside. An op that went may live on
  /// in them.
  bool losesTrack = false;
};

StepChanges changesBetween(mlir::ModuleOp before, mlir::ModuleOp after);

} // namespace passlens
