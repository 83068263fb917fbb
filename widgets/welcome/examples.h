#pragma once

#include <array>

namespace passlens {

/// A bundled model, and the stage that it is there to show.
struct Example {
  const char* path;
  const char* stage;
  const char* summary;
};

inline constexpr auto examples = std::to_array<Example>({
    {":/examples/validation.mlir", "Validation",
     "A wide dilation and a long stride that break level 8K"},
    {":/examples/decomposition.mlir", "Decomposition",
     "A transposed convolution becomes a plain one"},
    {":/examples/pad_folding.mlir", "Pad folding",
     "A slice of a padded image becomes a smaller pad"},
    {":/examples/lowering.mlir", "Lowering", "A softmax becomes linalg loops"},
    {":/examples/approximation.mlir", "Approximation", "The erf in a GELU becomes a polynomial"},
});

} // namespace passlens
