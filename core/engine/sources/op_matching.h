#pragma once

#include "core/model/formats/sketch.h"

namespace passlens {

/// Returns a key that is equal for ops of one name, whether or not their dialect is written.
size_t nameKeyOf(const Sketch::Op& op);

/// Returns, for each op of `after`, the index of the same op or of its origin in `before`, or -1.
/// Text records no origins, so a new op gets one only where the removed ops leave no doubt.
std::vector<int> matchOps(const Sketch& before, const Sketch& after);

} // namespace passlens
