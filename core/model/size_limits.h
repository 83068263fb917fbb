#pragma once

#include "core/model/diagnostic.h"

#include <optional>
#include <string_view>

namespace passlens {

// What Passlens takes at most. docs/limits.md has the reasons.
namespace most {

/// A position in a text is an int.
inline constexpr qint64 moduleBytes = INT_MAX - (1 << 20);
inline constexpr qint64 logBytes = qint64{16} << 30;
inline constexpr qint64 lineBytes = 1 << 30;
/// Of regions and brackets together. MLIR parses and walks them by recursion.
inline constexpr int nesting = 256;
inline constexpr int passes = 10'000;
inline constexpr int dumps = 100'000;
inline constexpr qint64 tensorBytes = qint64{16} << 30;
/// With its input and its tensors, as JSON.
inline constexpr qint64 workspaceBytes = 256 << 20;

} // namespace most

/// The first place where a text of MLIR is past the limit on lines or on nesting.
std::optional<Diagnostic> excessIn(std::string_view text);

} // namespace passlens
