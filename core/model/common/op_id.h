#pragma once

// The recorder shares these with the rest of Passlens, so this file is C++17 without Qt. Recordings
// store the numbers of the enumerators.

namespace passlens {

/// Identifies an op from step to step within one run, for as long as the op lives.
enum class OpId : int { None = -1 };

enum class Severity { Error, Warning, Remark, Note };

enum class RewriteKind { Pattern, Fold, Erase, Transform };

} // namespace passlens
