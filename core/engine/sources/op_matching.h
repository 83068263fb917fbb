#pragma once

#include "core/model/formats/text_ir.h"

namespace passlens {

/// Returns a key that is equal for ops of one name, whether or not their dialect is written.
size_t nameKeyOf(const Sketch::Op& op);

/// Where an op came from, as indices into the ops of the text before.
struct OpOrigin {
  /// The same op, or -1 for a new one.
  int same = -1;
  std::vector<int> parents;
  /// Whether the op's location names its parents. Otherwise they come from the order of the text.
  bool isByLocation = false;
};

/// Returns the origin of each op of `after`. Without locations, a new op gets a parent only where
/// the removed ops leave no doubt.
std::vector<OpOrigin> matchOps(const TextIr& before, const TextIr& after);

} // namespace passlens
