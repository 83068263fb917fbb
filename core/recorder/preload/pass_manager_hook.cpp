// This makes a library that records a compiler which links the shared libMLIR, and knows nothing of
// Passlens.

#include "core/recorder/file/record.h"
#include "core/recorder/interposition.h"

#include <mlir/Pass/PassManager.h>

#include <cstdlib>

namespace passlens {
namespace {

const Original runPasses(&mlir::PassManager::run, "PassManager::run");

/// The programs that this one starts may have no libMLIR. See detector.cpp.
[[gnu::constructor]] void preloadOnlyDetector() {
  if (const char* usual = std::getenv("PASSLENS_USUAL_PRELOAD"))
    setenv("LD_PRELOAD", usual, 1);
  unsetenv("PASSLENS_USUAL_PRELOAD");
}

} // namespace
} // namespace passlens

/// A copy of the recorder in the compiler itself looks for this name.
extern "C" const bool recordsEveryPassManager = true;

mlir::LogicalResult mlir::PassManager::run(Operation* op) {
  passlens::record(*this);
  return passlens::runPasses(this, op);
}
