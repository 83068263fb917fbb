#pragma once

#include <mlir/IR/Operation.h>

namespace passlens {

/// Passes scatter the ops of a block over the heap, so a walk of a large module mostly waits for
/// memory. This has the next op fetched while one is worked on.
inline void prefetchAfter(mlir::Operation* op) {
  if (const auto* next =
          reinterpret_cast<const char*>(op->getBlock() ? op->getNextNode() : nullptr))
    // Results lie before an op, and operands and regions after it.
    for (const int offset : {-32, 0, 64, 128})
      __builtin_prefetch(next + offset);
}

} // namespace passlens
