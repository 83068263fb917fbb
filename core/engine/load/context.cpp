#include "core/engine/load/context.h"

#include "core/engine/record/diagnostic_log.h"
#include "core/engine/stages/own_passes.h"

#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Target/LLVMIR/Dialect/All.h>

#include <mutex>

namespace passlens {

void registerPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    mlir::registerAllPasses();
    mlir::registerPass(createSwapSliceOfPadPass);
    mlir::registerPass(createApproximateMathPass);
  });
}

std::unique_ptr<mlir::MLIRContext> makeContext() {
  registerPasses();
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllToLLVMIRTranslations(registry);
  auto context = std::make_unique<mlir::MLIRContext>(registry);
  DiagnosticLog::attachTo(*context);
  return context;
}

} // namespace passlens
