#pragma once

#include <array>

namespace passlens {

/// A bundled model, and the stage that it is there to show.
struct Example {
  const char* path;
  const char* stage;
  const char* summary;
  /// A file with every case of the stage, or null.
  const char* cases = nullptr;
};

inline constexpr auto examples = std::to_array<Example>({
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

} // namespace passlens
