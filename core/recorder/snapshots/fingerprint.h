#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

/// Hashes IR by its content, locations aside. MLIR's OperationFingerPrint hashes addresses, so it
/// cannot tell whether a pass that is run again, perhaps in another process, gave the same result.
class Fingerprinter {
public:
  /// The IR does not have to verify.
  uint64_t fingerprintOf(mlir::Operation* root);

private:
  class Walk;

  /// Caches the hashes of weights, which steps share.
  llvm::DenseMap<mlir::Attribute, uint64_t> weights_;
};

} // namespace passlens
