#pragma once

#include "core/engine/load/old/op_edit.h"

// Attributes that TOSA 1.0 has as operands. A zero point was first a field of `quantization_info`,
// and then an attribute of its own.

namespace passlens {

/// The zero point in either form, or 0 if the op has none. An obstacle if the two forms differ.
int64_t zeroPointOf(const OpEdit& edit, llvm::StringRef name);

/// Removes the op's zero points in either form. False if it had none.
bool removeZeroPoints(OpEdit& edit);

/// For an op that has both an attribute and the operand that replaced it. An obstacle unless the
/// operand is a constant of the same value.
bool dropRepeatedAttributes(OpEdit& edit);

} // namespace passlens
