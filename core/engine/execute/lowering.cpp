#include "core/engine/execute/lowering.h"

#include "core/engine/execute/failure.h"
#include "core/engine/execute/freeing.h"
#include "core/engine/execute/globals.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/passes/bufferization.h"
#include "core/recorder/diagnostic_log.h"

#include <mlir/Conversion/MathToLibm/MathToLibm.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/LLVMIR/LLVMTypes.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/Quant/IR/Quant.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Target/LLVMIR/LLVMTranslationInterface.h>
#include <mlir/Transforms/DialectConversion.h>

namespace passlens {
namespace {

void bufferize(mlir::ModuleOp module) {
  // MLIR refuses a function that never returns.
  for (auto function : module.getOps<mlir::func::FuncOp>()) {
    if (!function.isExternal() && function.getNumResults() == 0 &&
        function.getOps<mlir::func::ReturnOp>().empty()) {
      auto builder = mlir::OpBuilder::atBlockEnd(function.addBlock());
      mlir::func::ReturnOp::create(builder, function.getLoc());
    }
  }
  // An earlier bufferization that left the functions' types alone ends in such ops, which the
  // analysis refuses. Nothing is written through them.
  module.walk([](mlir::bufferization::ToTensorOp op) {
    op.setRestrict(op.getRestrict() || !op.getWritable());
  });
  const bool isLarge = tensorOpCountOf(module) > mostOpsAnalysed;
  if (isLarge && hasCallWithTensors(module))
    runOrRefuse(module, "inline{default-pipeline=''}");
  const bool skipsAnalysis = isLarge && allowsCopyBeforeWrite(module);
  runOrRefuse(
      module,
      std::string("one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
                  "function-boundary-type-conversion=identity-layout-map") +
          (skipsAnalysis ? " copy-before-write" : "") + "},convert-bufferization-to-memref");
}

/// Splits blocks after their loops, last loop first, which takes linear time. convert-scf-to-cf
/// would take quadratic time, since it moves all that follows each loop and records each move.
void endBlocksAtLoops(mlir::ModuleOp module) {
  for (auto function : module.getOps<mlir::func::FuncOp>()) {
    const auto loops =
        llvm::to_vector_of<mlir::Operation*>(function.getOps<mlir::LoopLikeOpInterface>());
    for (mlir::Operation* loop : llvm::reverse(loops)) {
      mlir::Block* rest = loop->getBlock()->splitBlock(loop->getNextNode());
      auto builder = mlir::OpBuilder::atBlockEnd(loop->getBlock());
      mlir::cf::BranchOp::create(builder, loop->getLoc(), rest);
    }
  }
}

/// Lowers expm1 and log1p to libm. convert-math-to-llvm uses exp and log, losing digits near zero.
void callLibmNearZero(mlir::ModuleOp module) {
  mlir::RewritePatternSet patterns(module.getContext());
  mlir::populateMathToLibmConversionPatterns(patterns);
  mlir::ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal([](mlir::Operation*) { return true; });
  target.addIllegalOp<mlir::math::ExpM1Op, mlir::math::Log1pOp>();
  // An op on a type that libm lacks, such as f128, is left to the later passes.
  const DiagnosticLog ignored;
  (void)mlir::applyPartialConversion(module, target, std::move(patterns));
}

} // namespace

void dropSigns(mlir::ModuleOp module) {
  module.walk([](mlir::Operation* op) {
    for (mlir::Value result : op->getResults())
      result.setType(signless(result.getType()));
    for (mlir::Region& region : op->getRegions())
      for (mlir::Block& block : region)
        for (mlir::Value argument : block.getArguments())
          argument.setType(signless(argument.getType()));
    for (const char* name : {"function_type", "type", "value", "initial_value"}) {
      if (const auto type = op->getAttrOfType<mlir::TypeAttr>(name))
        op->setAttr(name, mlir::TypeAttr::get(signless(type.getValue())));
      if (auto values = op->getAttrOfType<mlir::DenseIntElementsAttr>(name))
        op->setAttr(name, values.bitcast(signless(values.getElementType())));
    }
  });
  module.walk([](mlir::Operation* op) {
    if (mlir::isa<mlir::UnrealizedConversionCastOp, mlir::quant::StorageCastOp>(op) &&
        llvm::equal(op->getOperandTypes(), op->getResultTypes())) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

void runOrRefuse(mlir::ModuleOp module, const std::string& pipeline) {
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(module.getContext());
  manager.enableVerifier(false);
  DiagnosticLog log;
  if (mlir::succeeded(mlir::parsePassPipeline(pipeline, manager)) &&
      mlir::succeeded(manager.run(module)))
    return;
  const auto errors = log.takeErrors();
  const Subject subject = errors.empty() ? Subject() : subjectIn(errors.front().location);
  throw failureOf("the IR", subject,
                  "cannot be compiled: " +
                      (errors.empty() ? "a pass failed" : toQString(errors.front().message)));
}

void eraseUnreached(mlir::ModuleOp module, mlir::FunctionOpInterface entry) {
  const std::vector<PublicGlobal> globals = publicGlobalsOf(module);
  runOrRefuse(module, "symbol-privatize");
  entry.setPublic();
  for (const PublicGlobal& global : globals)
    mlir::SymbolTable::setSymbolVisibility(global.op, mlir::SymbolTable::Visibility::Public);
  runOrRefuse(module, "symbol-dce");
}

void lowerForExecution(mlir::ModuleOp module, Freeing freeing) {
  bufferize(module);
  if (freeing == Freeing::Added)
    freeBuffers(module);
  runOrRefuse(module, "func.func(lower-vector-mask,lower-vector-multi-reduction),"
                      "convert-linalg-to-loops,convert-vector-to-scf,expand-realloc,memref-expand,"
                      "expand-strided-metadata,convert-complex-to-standard,lower-affine,"
                      "arith-expand,convert-math-to-funcs");
  callLibmNearZero(module);
  runOrRefuse(module, "convert-vector-to-llvm{enable-x86vector}");
  endBlocksAtLoops(module);
  runOrRefuse(module, "convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,"
                      "reconcile-unrealized-casts");
}

std::vector<mlir::Operation*> untranslatableOpsOf(mlir::ModuleOp module) {
  const auto isCast = llvm::IsaPred<mlir::UnrealizedConversionCastOp>;
  // Dialects such as gpu and omp have a translation, but not for every op and type.
  const auto needsCast = [&](mlir::Operation* op) {
    const auto isCastOfOtherType = [&](mlir::Value value) {
      return !mlir::LLVM::isCompatibleType(value.getType()) &&
             (value.getDefiningOp<mlir::UnrealizedConversionCastOp>() ||
              llvm::any_of(value.getUsers(), isCast));
    };
    return llvm::any_of(op->getOperands(), isCastOfOtherType) ||
           llvm::any_of(op->getResults(), isCastOfOtherType) ||
           llvm::any_of(op->getRegions(), [&](mlir::Region& region) {
             return !region.empty() && llvm::any_of(region.getArguments(), isCastOfOtherType);
           });
  };
  std::vector<mlir::Operation*> ops;
  std::vector<mlir::Operation*> casts;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (isCast(op))
      casts.push_back(op);
    else if (!mlir::isa_and_present<mlir::LLVMTranslationDialectInterface>(op->getDialect()) ||
             needsCast(op))
      ops.push_back(op);
  });
  return ops.empty() ? casts : ops;
}

} // namespace passlens
