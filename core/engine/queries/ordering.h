#pragma once

#include <mlir/IR/Block.h>

namespace passlens {

/// Returns the pairs of ops in a valid block that must stay in order though no value joins them: a
/// buffer's writer and its next users, and ops such as calls, whose effects are unknown.
std::vector<std::pair<mlir::Operation*, mlir::Operation*>> orderingIn(mlir::Block& block);

} // namespace passlens
