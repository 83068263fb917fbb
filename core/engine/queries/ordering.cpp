#include "core/engine/queries/ordering.h"

#include <mlir/IR/OpDefinition.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Interfaces/ViewLikeInterface.h>

namespace passlens {
namespace {

/// Returns the buffer behind a chain of views. Null stands for all memory that no value names.
mlir::Value bufferBehind(mlir::Value value) {
  // The depth is limited, since a cycle of views is valid in dead code.
  for (int depth = 0; value && depth < 64; ++depth) {
    auto view = value.getDefiningOp<mlir::ViewLikeOpInterface>();
    if (!view)
      break;
    value = view.getViewSource();
  }
  return value;
}

} // namespace

std::vector<std::pair<mlir::Operation*, mlir::Operation*>> orderingIn(mlir::Block& block) {
  std::vector<std::pair<mlir::Operation*, mlir::Operation*>> pairs;
  llvm::DenseMap<mlir::Value, mlir::Operation*> lastWriter;
  for (mlir::Operation& op : block) {
    if (op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() || op.hasAttr("sym_name") ||
        op.hasTrait<mlir::OpTrait::IsTerminator>())
      continue;
    const auto access = [&](mlir::Value buffer, bool writes) {
      mlir::Operation*& writer = lastWriter[buffer];
      if (writer && writer != &op && (pairs.empty() || pairs.back() != std::pair(writer, &op)))
        pairs.emplace_back(writer, &op);
      if (writes)
        writer = &op;
    };
    const auto effects = mlir::getEffectsRecursively(&op);
    if (!effects) {
      access({}, true);
      continue;
    }
    for (const mlir::MemoryEffects::EffectInstance& effect : *effects)
      if (!mlir::isa<mlir::MemoryEffects::Allocate>(effect.getEffect()))
        access(bufferBehind(effect.getValue()),
               mlir::isa<mlir::MemoryEffects::Write>(effect.getEffect()));
  }
  return pairs;
}

} // namespace passlens
