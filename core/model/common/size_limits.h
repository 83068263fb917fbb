#pragma once

#include "core/model/common/diagnostic.h"

#include <optional>
#include <string_view>

namespace passlens {

// These are the largest inputs that Passlens accepts. docs/limits.md has the reasons.
namespace most {

/// A module is limited by offsets into its text, which are ints.
inline constexpr qint64 moduleBytes = INT_MAX - (1 << 20);
inline constexpr qint64 logBytes = qint64{16} << 30;
inline constexpr qint64 lineBytes = 1 << 30;
/// Regions and brackets count together, since MLIR parses and walks both by recursion.
inline constexpr int nesting = 256;
inline constexpr int passes = 10'000;
inline constexpr int dumps = 100'000;
inline constexpr qint64 tensorBytes = qint64{16} << 30;
/// This limits a workspace's JSON, which includes its input and its tensors.
inline constexpr qint64 workspaceBytes = 256 << 20;

} // namespace most

/// Reports the first place where MLIR text exceeds the limit on line length or on nesting.
std::optional<Diagnostic> excessIn(std::string_view text);

} // namespace passlens
