#pragma once

#include <array>

namespace passlens {

/// A bundled file, and what it is there to show.
struct Example {
  const char* path;
  const char* title;
  const char* summary;
  /// Names a file with every case of the stage, or is null.
  const char* cases = nullptr;
};

inline constexpr auto stageExamples = std::to_array<Example>({
    {":/examples/validation.mlir", "Validation",
     "A wide dilation and a long stride that break level 8K"},
    {":/examples/decomposition.mlir", "Decomposition",
     "A transposed convolution becomes a plain one", ":/examples/decomposition_cases.mlir"},
    {":/examples/pad_folding.mlir", "Pad folding",
     "A slice of a padded image becomes a smaller pad", ":/examples/pad_folding_cases.mlir"},
    {":/examples/lowering.mlir", "Lowering", "A softmax becomes linalg loops",
     ":/examples/lowering_cases.mlir"},
    {":/examples/approximation.mlir", "Approximation", "The erf in a GELU becomes a polynomial",
     ":/examples/approximation_cases.mlir"},
});

inline constexpr auto faultExamples = std::to_array<Example>({
    {":/examples/wrong_result.mlir", "A wrong result",
     "Find the pass that changes a resize's numbers"},
    {":/examples/not_lowered.mlir", "An op that is not lowered", "See why each pattern refuses it"},
    {":/examples/crash.mlir", "A crash", "Shrink it to a bug report of one op"},
    {":/examples/passes.log", "Another compiler's log",
     "Find the pass in which an op first appears"},
    {":/examples/slow_kernel.mlir", "A slow kernel", "Change a tile size, and see the new time"},
});

} // namespace passlens
