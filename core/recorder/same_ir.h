#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

enum class Similarity { Different, SameButForLocations, Identical };

/// Compares two ops and all that is in them. Unlike MLIR's OperationEquivalence it tells
/// `a + b` from `b + a`, as their text does, and it is safe on IR that does not verify.
Similarity compareIr(mlir::Operation* left, mlir::Operation* right);

/// Compares the ops' names, attributes and properties, but not their operands, types or regions.
bool haveSameAttributes(mlir::Operation& left, mlir::Operation& right);

/// Holds one hash for each op, of its address and contents. One walk against it shows whether a
/// pass left the module untouched, as many do. MLIR's OperationFingerPrint would miss a change to
/// the type or location of a block argument.
using AddressFingerprint = std::vector<size_t>;
AddressFingerprint addressFingerprintOf(mlir::Operation* root);
bool isUntouched(mlir::Operation* root, const AddressFingerprint& fingerprint);

} // namespace passlens
