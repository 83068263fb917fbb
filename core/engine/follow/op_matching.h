#pragma once

#include "core/model/formats/sketch.h"

namespace passlens {

/// Equal for ops of one name, whether or not their dialect is written.
size_t nameKeyOf(const Sketch::Op& op);

/// For each op of `after`, the op of `before` that it is or came from, or -1. Text has no record of
/// that, so an op that is new has an origin only where the ops that went leave no doubt.
std::vector<int> matchOps(const Sketch& before, const Sketch& after);

} // namespace passlens
