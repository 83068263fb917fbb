#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

/// Hashes IR by its content, locations aside. MLIR's OperationFingerPrint hashes addresses, so it
/// cannot tell whether a pass that is run again, perhaps in another process, gave the same result.
class Fingerprinter {
public:
  /// Safe on IR that does not verify.
  uint64_t fingerprintOf(mlir::Operation* root);

private:
  class Walk;

  /// Steps share their weights, so each is hashed once.
  llvm::DenseMap<mlir::Attribute, uint64_t> weights_;
};

} // namespace passlens
