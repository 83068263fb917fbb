#include "core/engine/queries/llvm_ir.h"

#include "core/engine/ir/qt_strings.h"
#include "core/recorder/diagnostic_log.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/IR/DialectResourceBlobManager.h>
#include <mlir/Target/LLVMIR/Export.h>
#include <mlir/Target/LLVMIR/LLVMTranslationInterface.h>

namespace passlens {
namespace {

mlir::Operation* firstUntranslatable(mlir::ModuleOp module) {
  mlir::Operation* found = nullptr;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (mlir::isa_and_present<mlir::LLVMTranslationDialectInterface>(op->getDialect()))
      return mlir::WalkResult::advance();
    found = op;
    return mlir::WalkResult::interrupt();
  });
  return found;
}

} // namespace

void declareElidedWeights(mlir::ModuleOp module) {
  module.walk([](mlir::LLVM::GlobalOp global) {
    auto weights =
        mlir::dyn_cast_if_present<mlir::DenseResourceElementsAttr>(global.getValueOrNull());
    if (weights && !weights.getRawHandle().getBlob()) {
      global.removeValueAttr();
      global.setLinkage(mlir::LLVM::Linkage::External);
    }
  });
}

Result<QByteArray> translateToLlvmIr(mlir::ModuleOp module) {
  if (mlir::Operation* op = firstUntranslatable(module))
    return Error{QString("LLVM IR needs the LLVM dialect, and this step still has %1; the pipeline "
                         "to-llvm ends in it")
                     .arg(toQString(op->getName().getStringRef())),
                 Fault::Ir};
  declareElidedWeights(module);
  DiagnosticLog log;
  llvm::LLVMContext context;
  const auto translated = mlir::translateModuleToLLVMIR(module, context);
  if (!translated) {
    const auto errors = log.takeErrors();
    return Error{"MLIR could not translate this step to LLVM IR" +
                     (errors.empty() ? QString() : ": " + toQString(errors.front().message)),
                 Fault::Ir};
  }
  ByteStream text;
  translated->print(text, nullptr);
  return text.take();
}

} // namespace passlens
