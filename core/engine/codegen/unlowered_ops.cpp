// The ops that a pipeline has left, and the passes that would lower them. A table knows only which
// passes are worth a try. Running each on a clone shows whether it takes the op.

#include "core/engine/codegen/codegen.h"
#include "core/engine/codegen/finishing.h"
#include "core/engine/execute/failure.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/program.h"
#include "core/engine/execute/program_module.h"
#include "core/engine/ir/qt_strings.h"

#include <set>

namespace passlens {
namespace {

/// Above this many ops, the tries would take longer than a user waits for a hint.
constexpr int mostOpsTried = 5000;

QStringList passesForDialectOf(const QString& op) {
  static const QMap<QString, QString> table{
      {"affine", "lower-affine"},
      {"arith", "convert-arith-to-llvm arith-expand convert-elementwise-to-linalg"},
      {"async", "async-to-async-runtime convert-async-to-llvm"},
      {"bufferization", "one-shot-bufferize convert-bufferization-to-memref"},
      {"builtin", "reconcile-unrealized-casts"},
      {"cf", "convert-cf-to-llvm"},
      {"complex", "convert-complex-to-llvm convert-complex-to-standard"},
      {"func", "convert-func-to-llvm"},
      {"gpu", "gpu-kernel-outlining gpu-to-llvm convert-gpu-to-nvvm convert-gpu-to-rocdl"},
      {"index", "convert-index-to-llvm"},
      {"linalg", "convert-linalg-to-loops one-shot-bufferize"},
      {"math", "convert-math-to-llvm convert-math-to-libm convert-math-to-funcs "
               "convert-elementwise-to-linalg"},
      {"memref", "finalize-memref-to-llvm expand-strided-metadata expand-realloc memref-expand"},
      {"ml_program", "one-shot-bufferize"},
      {"omp", "convert-openmp-to-llvm"},
      {"quant", "lower-quant-ops"},
      {"scf", "convert-scf-to-cf"},
      {"shape", "convert-shape-to-std convert-shape-constraints"},
      {"sparse_tensor", "sparsifier"},
      {"tensor", "one-shot-bufferize convert-tensor-to-linalg"},
      {"tosa", "tosa-to-linalg tosa-to-linalg-named tosa-to-arith tosa-to-tensor tosa-to-scf "
               "tosa-to-mlprogram tosa-optional-decompositions"},
      {"ub", "convert-ub-to-llvm"},
      {"vector", "convert-vector-to-llvm convert-vector-to-scf lower-vector-mask "
                 "lower-vector-multi-reduction"},
  };
  return table.value(op.section('.', 0, 0)).split(' ', Qt::SkipEmptyParts);
}

using OpKey = std::pair<QString, Position>;

OpKey keyOfUnlowered(mlir::Operation* op) {
  return {opNameOf(op), subjectIn(op->getLoc()).source};
}

/// Returns the ops that are there after a pass, or nullopt if it fails.
std::optional<std::set<OpKey>> opsAfter(const QString& pass, mlir::ModuleOp module) {
  const bool isOfFunctions = pass.startsWith("lower-vector") || pass == "lower-quant-ops" ||
                             (pass.startsWith("tosa-") && pass != "tosa-to-mlprogram");
  const QString anchor = isOfFunctions                    ? "func.func"
                         : pass.startsWith("convert-gpu") ? "gpu.module"
                                                          : "";
  const mlir::OwningOpRef<mlir::ModuleOp> clone = module.clone();
  try {
    runOrRefuse(*clone, (anchor.isEmpty() ? pass : anchor + '(' + pass + ')').toStdString());
  } catch (const ExecutionFailure&) {
    return std::nullopt;
  }
  std::set<OpKey> ops;
  clone.get()->walk([&](mlir::Operation* op) { ops.insert(keyOfUnlowered(op)); });
  return ops;
}

QList<UnloweredOp> unloweredOpsOf(mlir::ModuleOp module, bool triesPasses) {
  int size = 0;
  module->walk([&](mlir::Operation*) { ++size; });
  std::map<QString, std::optional<std::set<OpKey>>> outcomes;
  const auto removes = [&](const QString& pass, const OpKey& op) {
    if (!outcomes.contains(pass))
      outcomes[pass] = opsAfter(pass, module);
    return outcomes[pass] && !outcomes[pass]->contains(op);
  };
  std::set<OpKey> seen;
  QList<UnloweredOp> ops;
  for (mlir::Operation* op : untranslatableOpsOf(module)) {
    // A terminator goes with the op around it.
    const OpKey key = keyOfUnlowered(op);
    if ((op->hasTrait<mlir::OpTrait::IsTerminator>() && op->getNumSuccessors() == 0 &&
         op->getParentOp()->getDialect() == op->getDialect()) ||
        !seen.insert(key).second)
      continue;
    const QStringList candidates = passesForDialectOf(key.first);
    QStringList proven;
    for (const QString& pass : candidates)
      if (triesPasses && size <= mostOpsTried && removes(pass, key))
        proven += pass;
    ops += {key.first, subjectIn(op->getLoc()), proven.isEmpty() ? candidates : proven,
            !proven.isEmpty()};
  }
  // A function or a constant that is left is mostly the effect of another op.
  std::ranges::stable_partition(ops, [](const UnloweredOp& op) {
    return !op.name.startsWith("func.") && !op.name.contains(".const");
  });
  return ops;
}

} // namespace

Result<QList<UnloweredOp>> findUnlowered(mlir::MLIRContext& context,
                                         const protocol::FindUnlowered& job) {
  try {
    const mlir::OwningOpRef<mlir::ModuleOp> loaded = loadProgram(context, job.bytecode);
    return unloweredOpsOf(innermostModuleOf(*loaded), job.triesPasses);
  } catch (const ExecutionFailure& failure) {
    return failure.error;
  }
}

} // namespace passlens
