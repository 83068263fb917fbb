#include "core/engine/record/cloning.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Threading.h>

namespace passlens {
namespace {

/// Setting an operand puts it first among the uses.
void orderUsesAs(auto&& original, const mlir::IRMapping& twins, const auto& operandOf) {
  if (original->use_empty() || original->hasOneUse())
    return;
  const auto uses = llvm::to_vector(llvm::make_pointer_range(original->getUses()));
  for (auto* use : llvm::reverse(uses)) {
    auto& twin = operandOf(twins.lookup(use->getOwner()), use->getOperandNumber());
    twin.set(twin.get());
  }
}

mlir::Operation* cloneAlone(mlir::Operation* original, bool ordersUses) {
  mlir::IRMapping twins;
  mlir::Operation* clone = original->clone(twins);
  const auto orderValue = [&](mlir::Value value) {
    orderUsesAs(&value, twins, [](mlir::Operation* op, unsigned index) -> auto& {
      return op->getOpOperand(index);
    });
  };
  if (ordersUses)
    original->walk([&](mlir::Block* block) {
      orderUsesAs(block, twins, [](mlir::Operation* op, unsigned index) -> auto& {
        return op->getBlockOperands()[index];
      });
      llvm::for_each(block->getArguments(), orderValue);
      for (mlir::Operation& op : *block)
        llvm::for_each(op.getResults(), orderValue);
    });
  return clone;
}

mlir::ModuleOp cloneInParts(mlir::ModuleOp module, bool ordersUses) {
  mlir::Region& region = module->getRegion(0);
  const auto standsAlone = [](mlir::Operation& op) {
    return op.getNumOperands() + op.getNumResults() == 0 &&
           (op.getNumRegions() == 0 || op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>());
  };
  if (!region.hasOneBlock() || region.getNumArguments() > 0 ||
      !llvm::all_of(region.front(), standsAlone))
    return mlir::cast<mlir::ModuleOp>(cloneAlone(module, ordersUses));
  auto parts = llvm::to_vector(llvm::make_pointer_range(region.front()));
  mlir::parallelForEach(module.getContext(), parts,
                        [&](mlir::Operation*& part) { part = cloneAlone(part, ordersUses); });
  mlir::ModuleOp clone = module.cloneWithoutRegions();
  mlir::Block& body = clone.getBodyRegion().emplaceBlock();
  for (mlir::Operation* part : parts)
    body.push_back(part);
  return clone;
}

} // namespace

mlir::OwningOpRef<mlir::ModuleOp> quickCloneOf(mlir::ModuleOp module) {
  return cloneInParts(module, false);
}

mlir::OwningOpRef<mlir::ModuleOp> exactCloneOf(mlir::ModuleOp module) {
  return cloneInParts(module, true);
}

} // namespace passlens
