#pragma once

// This header declares all that the polynomial approximations add to the engine. Code outside this
// folder includes no other header from it.

#include "core/engine/figures/pass_figures.h"
#include "core/engine/math/accuracy.h"

#include <mlir/Pass/Pass.h>

namespace passlens {

/// Creates approximate-math, for which libMLIR has the patterns but no pass. It loads the same
/// dialects as mlir-opt's test pass, so that `canonicalize` behaves the same with either.
std::unique_ptr<mlir::Pass> createApproximateMathPass();

extern const PassFigures approximationFigures;

} // namespace passlens
