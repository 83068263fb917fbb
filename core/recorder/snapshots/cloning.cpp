#include "core/recorder/snapshots/cloning.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Threading.h>

namespace passlens {
namespace {

/// Setting a use makes it the first, so the uses are set again from the last to the first.
template <class Uses, class OperandsOf>
void copyOrder(Uses uses, const mlir::IRMapping& clones, OperandsOf operandsOf) {
  if (!llvm::hasNItemsOrMore(uses, 2))
    return;
  const auto originals = llvm::to_vector(llvm::make_pointer_range(uses));
  for (auto* use : llvm::reverse(originals)) {
    if (mlir::Operation* user = clones.lookupOrNull(use->getOwner())) {
      auto& cloned = (user->*operandsOf)()[use->getOperandNumber()];
      cloned.set(cloned.get());
    }
  }
}

mlir::Operation* clonePart(mlir::Operation* original, UseOrder order) {
  mlir::IRMapping clones;
  mlir::Operation* clone = original->clone(clones);
  if (order == UseOrder::Kept) {
    for (const mlir::Value value : clones.getValueMap().keys())
      copyOrder(value.getUses(), clones, &mlir::Operation::getOpOperands);
    for (mlir::Block* block : clones.getBlockMap().keys())
      copyOrder(block->getUses(), clones, &mlir::Operation::getBlockOperands);
  }
  return clone;
}

bool sharesNoValues(mlir::Operation& op) {
  return op.getNumOperands() + op.getNumResults() == 0 &&
         (op.getNumRegions() == 0 || op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>());
}

} // namespace

mlir::OwningOpRef<mlir::ModuleOp> cloneOf(mlir::ModuleOp module, UseOrder order) {
  mlir::Region& region = module->getRegion(0);
  if (!region.hasOneBlock() || region.getNumArguments() > 0 ||
      !llvm::all_of(region.front(), sharesNoValues))
    return mlir::cast<mlir::ModuleOp>(clonePart(module, order));
  auto parts = llvm::to_vector(llvm::make_pointer_range(region.front()));
  mlir::parallelForEach(module.getContext(), parts,
                        [&](mlir::Operation*& part) { part = clonePart(part, order); });
  mlir::ModuleOp clone = module.cloneWithoutRegions();
  mlir::Block& body = clone.getBodyRegion().emplaceBlock();
  for (mlir::Operation* part : parts)
    body.push_back(part);
  return clone;
}

} // namespace passlens
