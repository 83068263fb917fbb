#pragma once

#include <mlir/IR/Operation.h>

namespace passlens::interpreter {

/// The work that a module's static sizes show. A model would use up the interpreter's budget only
/// after a while, so this turns it away at once.
struct WorkEstimate {
  double work = 0;
  double tosaElements = 0;
  /// The products in TOSA's convolutions and matmuls are work only once they are lowered.
  double tosaProducts = 0;
  /// The trip counts of loops that are made of branches are not seen.
  bool hasBranches = false;

  double loweredWork() const { return 10 * (work + tosaElements + tosaProducts); }
};

WorkEstimate estimateWork(mlir::Operation* module);

} // namespace passlens::interpreter
