#pragma once

#include <mlir/IR/Operation.h>

#include <vector>

namespace passlens {

/// Holds one hash for each op, of its address and contents. One walk against it shows whether a
/// pass left the module untouched, as many do. MLIR's OperationFingerPrint would miss a change to
/// the type or location of a block argument.
using AddressFingerprint = std::vector<size_t>;
AddressFingerprint addressFingerprintOf(mlir::Operation* root);
bool isUntouched(mlir::Operation* root, const AddressFingerprint& fingerprint);

} // namespace passlens
