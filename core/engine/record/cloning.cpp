#include "core/engine/record/cloning.h"

#include "core/engine/record/prefetch.h"

#include <mlir/IR/BuiltinTypes.h>
#include <mlir/IR/Threading.h>

// MLIR's own clone maps every op, block and value, and visits each op twice. On a large function
// neither that map nor the ops stay in the processor's caches.

namespace passlens {
namespace {

/// Points the uses of a clone at the twins of what the original uses: values, or blocks.
template <class Used, class Use>
class Twins {
public:
  explicit Twins(bool ordersUses) : ordersUses_(ordersUses) {}

  void define(Used original, Used twin) {
    if (!usesOf(original).empty())
      twins_.try_emplace(original, twin);
  }

  void link(llvm::MutableArrayRef<Use> uses, llvm::MutableArrayRef<Use> twinUses) {
    for (auto [use, twinUse] : llvm::zip_equal(uses, twinUses)) {
      const bool isOnlyUse = llvm::hasSingleElement(usesOf(use.get()));
      if (ordersUses_ && !isOnlyUse)
        twinUses_[&use] = &twinUse;
      const auto found = twins_.find(use.get());
      if (found == twins_.end()) {
        early_.emplace_back(use.get(), &twinUse);
        continue;
      }
      twinUse.set(found->second);
      // Most are used once and soon, so the map stays small.
      if (isOnlyUse)
        twins_.erase(found);
    }
  }

  void finish() {
    for (const auto& [original, twinUse] : early_)
      twinUse->set(twins_.lookup_or(original, original));
    if (!ordersUses_)
      return;
    // Setting a use puts it first.
    for (const Used original : twins_.keys()) {
      const auto uses = llvm::to_vector(llvm::make_pointer_range(usesOf(original)));
      for (Use* use : llvm::reverse(uses))
        if (Use* twinUse = twinUses_.lookup(use))
          twinUse->set(twinUse->get());
    }
  }

private:
  static auto usesOf(mlir::Value value) { return value.getUses(); }
  static auto usesOf(mlir::Block* block) { return block->getUses(); }

  bool ordersUses_;
  llvm::DenseMap<Used, Used> twins_;
  /// Uses that come before their definition.
  std::vector<std::pair<Used, Use*>> early_;
  llvm::DenseMap<Use*, Use*> twinUses_;
};

class Cloner {
public:
  Cloner(mlir::MLIRContext* context, bool ordersUses) : values_(ordersUses), blocks_(ordersUses) {
    standIn_.addArgument(mlir::NoneType::get(context), mlir::UnknownLoc::get(context));
  }

  mlir::Operation* cloneWhole(mlir::Operation& root) {
    mlir::Operation* twin = clone(root);
    values_.finish();
    blocks_.finish();
    return twin;
  }

private:
  mlir::Operation* clone(mlir::Operation& op) {
    prefetchAfter(&op);
    mlir::Operation* twin = mlir::Operation::create(
        op.getLoc(), op.getName(), op.getResultTypes(),
        llvm::SmallVector<mlir::Value>(op.getNumOperands(), standIn_.getArgument(0)),
        op.getRawDictionaryAttrs(), op.getPropertiesStorage(),
        llvm::SmallVector<mlir::Block*>(op.getNumSuccessors(), &standIn_), op.getNumRegions());
    values_.link(op.getOpOperands(), twin->getOpOperands());
    blocks_.link(op.getBlockOperands(), twin->getBlockOperands());
    for (unsigned index = 0; index < op.getNumResults(); ++index)
      values_.define(op.getResult(index), twin->getResult(index));
    for (auto [region, twinRegion] : llvm::zip_equal(op.getRegions(), twin->getRegions()))
      for (mlir::Block& block : region)
        fill(twinRegion.emplaceBlock(), block);
    return twin;
  }

  void fill(mlir::Block& twin, mlir::Block& block) {
    blocks_.define(&block, &twin);
    for (const mlir::BlockArgument argument : block.getArguments())
      values_.define(argument, twin.addArgument(argument.getType(), argument.getLoc()));
    for (mlir::Operation& op : block)
      twin.push_back(clone(op));
  }

  /// An op cannot be made with null operands, so it has this block and its argument until linked.
  mlir::Block standIn_;
  Twins<mlir::Value, mlir::OpOperand> values_;
  Twins<mlir::Block*, mlir::BlockOperand> blocks_;
};

mlir::Operation* cloneAlone(mlir::Operation* original, bool ordersUses) {
  return Cloner(original->getContext(), ordersUses).cloneWhole(*original);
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
