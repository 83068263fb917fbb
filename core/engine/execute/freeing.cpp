#include "core/engine/execute/freeing.h"

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Interfaces/CallInterfaces.h>

namespace passlens {
namespace {

bool mayHoldOnTo(mlir::OpOperand& use) {
  mlir::Operation* user = use.getOwner();
  if (auto call = mlir::dyn_cast<mlir::CallOpInterface>(user)) {
    const auto callee = mlir::dyn_cast<mlir::SymbolRefAttr>(call.getCallableForCallee());
    return !callee || !callee.getLeafReference().getValue().starts_with("passlens_transfer");
  }
  const bool isStored = mlir::isa<mlir::memref::StoreOp>(user) && use.getOperandNumber() == 0;
  return isStored || user->getNumSuccessors() > 0 ||
         mlir::isa<mlir::memref::DeallocOp, mlir::memref::ReallocOp,
                   mlir::memref::ExtractAlignedPointerAsIndexOp, mlir::UnrealizedConversionCastOp>(
             user);
}

/// Returns the buffer's last user in its block, or null if the buffer may outlive the block. Every
/// memref that a user returns, or passes to its regions, counts as an alias.
mlir::Operation* lastUserOf(mlir::memref::AllocOp allocation) {
  mlir::Block* home = allocation->getBlock();
  mlir::Operation* last = allocation;
  llvm::SetVector<mlir::Value> aliases;
  aliases.insert(allocation);
  for (size_t index = 0; index < aliases.size(); ++index) {
    for (mlir::OpOperand& use : mlir::Value(aliases[index]).getUses()) {
      mlir::Operation* user = use.getOwner();
      mlir::Operation* outer = home->findAncestorOpInBlock(*user);
      if (!outer || outer->hasTrait<mlir::OpTrait::IsTerminator>() || mayHoldOnTo(use))
        return nullptr;
      last = last->isBeforeInBlock(outer) ? outer : last;
      mlir::Operation* carrier =
          user->hasTrait<mlir::OpTrait::IsTerminator>() ? user->getParentOp() : user;
      llvm::SmallVector<mlir::Value> passed =
          llvm::to_vector_of<mlir::Value>(carrier->getResults());
      for (mlir::Region& region : carrier->getRegions())
        llvm::append_range(passed, region.getArguments());
      aliases.insert_range(llvm::make_filter_range(passed, [](mlir::Value value) {
        return mlir::isa<mlir::BaseMemRefType>(value.getType());
      }));
    }
  }
  return last;
}

} // namespace

void freeBuffers(mlir::ModuleOp module) {
  std::vector<std::pair<mlir::memref::AllocOp, mlir::Operation*>> ends;
  module.walk([&](mlir::memref::AllocOp allocation) {
    if (mlir::Operation* last = lastUserOf(allocation))
      ends.emplace_back(allocation, last);
  });
  mlir::OpBuilder builder(module.getContext());
  for (auto [allocation, last] : ends) {
    builder.setInsertionPointAfter(last);
    mlir::memref::DeallocOp::create(builder, allocation.getLoc(), allocation);
  }
}

} // namespace passlens
