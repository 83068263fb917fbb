#pragma once

#include "core/engine/tosa/upgrade/op_edit.h"

// These functions handle old attributes that are operands in TOSA 1.0. A zero point may be a field
// of `quantization_info` or an attribute of its own.

namespace passlens {

/// Returns the zero point in either form, or 0 if absent. Throws an Obstacle if the forms differ.
int64_t zeroPointOf(const OpEdit& edit, llvm::StringRef name);

/// Removes the op's zero points in either form. Returns false if it had none.
bool removeZeroPoints(OpEdit& edit);

/// Removes each attribute that the op also has as an operand, and returns whether there was one.
/// Throws an Obstacle unless the operand is a constant of the same value.
bool dropRepeatedAttributes(OpEdit& edit);

} // namespace passlens
