#include "core/engine/passes/bufferization.h"
#include "core/engine/tosa/tosa.h"

#include <mlir/Dialect/Tosa/IR/TosaOps.h>
#include <mlir/Interfaces/CallInterfaces.h>

namespace passlens {
namespace {

QList<PassSpec> stageOf(const QString& stage, const QString& pipeline) {
  QList<PassSpec> passes = parsePipeline(pipeline)->passes;
  for (PassSpec& pass : passes)
    pass.stage = stage;
  return passes;
}

QList<PassSpec> codegenStage(mlir::ModuleOp module) {
  // The plan is made before any pass has run, so it assumes that any call may pass tensors.
  const bool needsAnalysis = holds<mlir::CallOpInterface>(module) || !allowsCopyBeforeWrite(module);
  const QString copying = needsAnalysis ? " allow-return-allocs-from-loops" : " copy-before-write";
  return stageOf("codegen",
                 "one-shot-bufferize{bufferize-function-boundaries "
                 "function-boundary-type-conversion=identity-layout-map" +
                     copying +
                     "}, convert-linalg-to-loops, convert-vector-to-scf,"
                     "expand-strided-metadata, lower-affine, arith-expand,"
                     "convert-scf-to-cf, convert-math-to-llvm, convert-math-to-libm,"
                     "convert-vector-to-llvm, convert-to-llvm, reconcile-unrealized-casts");
}

} // namespace

QList<PassSpec> presetPasses(const QString& preset, mlir::ModuleOp module) {
  QList<PassSpec> passes = stageOf("validation", "tosa-validate");
  passes += stageOf("decomposition", "func.func(tosa-optional-decompositions), canonicalize,"
                                     "func.func(tosa-infer-shapes, tosa-make-broadcastable)");
  passes += stageOf("pad-folding", "func.func(tosa-to-tensor, swap-slice-of-pad), canonicalize");
  if (holds<mlir::tosa::VariableOp>(module))
    passes += stageOf("lowering", "tosa-to-mlprogram");
  // approximate-math makes invalid IR from math ops on tensors, so convert-elementwise-to-linalg
  // removes those first.
  passes += stageOf("lowering", "func.func(tosa-to-scf, tosa-to-linalg-named, tosa-to-linalg,"
                                "tosa-to-tensor, tosa-to-arith{include-apply-rescale=true}),"
                                "convert-elementwise-to-linalg, canonicalize, cse");
  passes += stageOf("approximation", "approximate-math");
  if (preset == "to-llvm")
    passes += codegenStage(module);
  return passes;
}

} // namespace passlens
