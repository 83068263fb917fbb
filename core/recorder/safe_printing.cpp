#include "core/recorder/safe_printing.h"

#include <mlir/IR/Diagnostics.h>
#include <mlir/IR/OpDefinition.h>
#include <mlir/IR/Verifier.h>

#include <thread>

namespace passlens {
namespace {

/// MLIR verifies isolated ops on its thread pool. That can deadlock in an instrumentation, since
/// the pool's threads may be waiting to enter it.
bool verifyOnThisThread(mlir::Operation* root) {
  const bool holdsIsolatedOp =
      root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
            return op != root && op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>()
                       ? mlir::WalkResult::interrupt()
                       : mlir::WalkResult::advance();
          })
          .wasInterrupted();
  bool hasValidParts = true;
  for (mlir::Region& region :
       root->getRegions().take_front(holdsIsolatedOp ? root->getNumRegions() : 0))
    for (mlir::Operation& inner : region.getOps())
      hasValidParts &= verifyOnThisThread(&inner);
  return hasValidParts &&
         mlir::succeeded(mlir::verify(root, /*verifyRecursively=*/!holdsIsolatedOp));
}

} // namespace

bool printsSafely(mlir::Operation* root) {
  bool isSafe = true;
  const mlir::ScopedDiagnosticHandler listening(
      root->getContext(), [&, thread = std::this_thread::get_id()](mlir::Diagnostic& diagnostic) {
        if (std::this_thread::get_id() != thread)
          return mlir::failure();
        // A function or loop is converted before its terminator. Such IR is invalid but prints.
        isSafe &= diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error ||
                  llvm::StringRef(diagnostic.str()).contains("expects parent op");
        return mlir::success();
      });
  verifyOnThisThread(root);
  return isSafe;
}

} // namespace passlens
