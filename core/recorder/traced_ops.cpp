#include "core/recorder/traced_ops.h"

#include <mlir/IR/SymbolTable.h>

namespace passlens {
namespace {

bool isOrphan(const TracedOp& op) {
  return op.parents.empty();
}

/// A global or a declaration is taken to be made for the first op that names it.
void adoptSymbols(TracedOps& ops, llvm::ArrayRef<TracedOp*> orphans) {
  llvm::DenseMap<mlir::StringAttr, TracedOp*> symbols;
  for (TracedOp* orphan : orphans)
    if (auto symbol = mlir::dyn_cast<mlir::SymbolOpInterface>(orphan->op);
        symbol && isOrphan(*orphan))
      symbols[symbol.getNameAttr()] = orphan;
  for (const TracedOp& user : ops) {
    if (symbols.empty())
      return;
    if (user.parents.empty() || !user.name.hasInterface<mlir::SymbolUserOpInterface>())
      continue;
    for (const mlir::NamedAttribute attribute : user.op->getAttrDictionary()) {
      const auto reference = mlir::dyn_cast<mlir::SymbolRefAttr>(attribute.getValue());
      if (TracedOp* symbol = reference ? symbols.lookup(reference.getLeafReference()) : nullptr) {
        symbol->parents = user.parents;
        symbols.erase(reference.getLeafReference());
      }
    }
  }
}

} // namespace

void adoptOrphans(TracedOps& ops) {
  const auto orphans = llvm::to_vector(
      llvm::make_pointer_range(llvm::make_filter_range(llvm::drop_begin(ops), isOrphan)));
  if (orphans.empty())
    return;
  llvm::DenseMap<mlir::Operation*, const TracedOp*> donors;
  for (const TracedOp* orphan : orphans) {
    donors.try_emplace(orphan->op->getParentOp());
    for (mlir::Operation* user : orphan->op->getUsers())
      donors.try_emplace(user);
  }
  for (const TracedOp& op : ops)
    if (const auto found = donors.find(op.op); found != donors.end())
      found->second = &op;
  // The loop runs backwards, since a user may be an orphan too.
  for (TracedOp* orphan : llvm::reverse(orphans))
    for (mlir::Operation* user : orphan->op->getUsers())
      if (const TracedOp* donor = isOrphan(*orphan) ? donors.lookup(user) : nullptr)
        orphan->parents = donor->parents;
  adoptSymbols(ops, orphans);
  // The module holds everything, so it tells nothing of an op's origin.
  for (TracedOp* orphan : orphans)
    if (isOrphan(*orphan) && (orphan->op->getParentOp() != ops.front().op ||
                              !ops.front().op->hasTrait<mlir::OpTrait::SymbolTable>()))
      orphan->parents = donors.lookup(orphan->op->getParentOp())->parents;
}

int priorityOf(mlir::Operation* op) {
  int depth = 0;
  for (mlir::Operation* outer = op->getParentOp(); outer; outer = outer->getParentOp())
    ++depth;
  const bool isMinor = op->getNumOperands() + op->getNumRegions() == 0 ||
                       op->hasTrait<mlir::OpTrait::IsTerminator>();
  return (isMinor ? -1000 : 0) - (20 * depth) + (op->getNumRegions() > 0 ? 10 : 0) +
         std::min<int>(op->getNumOperands(), 9);
}

TracedOps untracedOpsOf(mlir::Operation* root) {
  TracedOps ops;
  root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    ops.push_back({op, op->getName(), op->getLoc(), priorityOf(op), OpId::None, {}});
  });
  return ops;
}

} // namespace passlens
