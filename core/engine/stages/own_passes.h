#pragma once

// Passes around patterns for which libMLIR has no pass. `mlir-opt` has a test pass for each, and
// these load the same dialects as those do, so that `canonicalize` does the same beside either.

#include <mlir/Pass/Pass.h>

namespace passlens {

std::unique_ptr<mlir::Pass> createSwapSliceOfPadPass();
std::unique_ptr<mlir::Pass> createApproximateMathPass();

} // namespace passlens
