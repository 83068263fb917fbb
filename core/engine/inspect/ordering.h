#pragma once

#include <mlir/IR/Block.h>

namespace passlens {

/// The pairs of ops in a block of valid IR that must stay in order though no value joins them: the
/// writer of a buffer and its next users, and ops such as calls, whose effects are unknown.
std::vector<std::pair<mlir::Operation*, mlir::Operation*>> orderingIn(mlir::Block& block);

} // namespace passlens
