#include "core/recorder/snapshots/step_changes.h"

#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/snapshots/same_ir.h"

namespace passlens {
namespace {

using OpsById = llvm::DenseMap<int, mlir::Operation*>;

int numberOf(mlir::Operation* op) {
  return static_cast<int>(Lineage::idOf(op));
}

OpsById opsById(mlir::ModuleOp module) {
  OpsById ops;
  module->walk([&](mlir::Operation* op) { ops[numberOf(op)] = op; });
  return ops;
}

/// A pass that failed can leave an operand null.
mlir::Operation* definerOf(mlir::Value value) {
  return value ? value.getDefiningOp() : nullptr;
}

bool isSameOperand(mlir::Value before, mlir::Value after, const OpsById& opsAfter) {
  if (!before || !after || before.getType() != after.getType())
    return false;
  if (const auto argument = mlir::dyn_cast<mlir::BlockArgument>(before)) {
    const auto other = mlir::dyn_cast<mlir::BlockArgument>(after);
    return !other || other.getArgNumber() == argument.getArgNumber();
  }
  mlir::Operation* survivor = opsAfter.lookup(numberOf(before.getDefiningOp()));
  return !survivor || survivor == after.getDefiningOp();
}

/// A transcript's ops are compared by hash, since their text changes when values are renamed.
bool haveSameContent(mlir::Operation& before, mlir::Operation& after) {
  const mlir::Attribute hash = before.getDiscardableAttr(transcriptHash);
  return hash ? hash == after.getDiscardableAttr(transcriptHash)
              : haveSameAttributes(before, after);
}

} // namespace

StepChanges changesBetween(mlir::ModuleOp before, mlir::ModuleOp after) {
  StepChanges changes;
  if (before == after)
    return changes;
  const OpsById opsBefore = opsById(before);
  const OpsById opsAfter = opsById(after);

  std::vector<mlir::Operation*> gone;
  before->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    mlir::Operation* same = opsAfter.lookup(numberOf(op));
    if (!same)
      gone.push_back(op);
    else if (!haveSameContent(*op, *same) || op->getResultTypes() != same->getResultTypes() ||
             !llvm::equal(op->getOperands(), same->getOperands(),
                          [&](mlir::Value old, mlir::Value now) {
                            return isSameOperand(old, now, opsAfter);
                          }))
      changes.changed.insert(Lineage::idOf(op));
  });

  // The loop runs backwards, since the user of a merged op may have been merged too.
  OpsById standIns = opsAfter;
  for (mlir::Operation* op : llvm::reverse(gone)) {
    for (mlir::OpOperand& use : op->getUses()) {
      mlir::Operation* user = standIns.lookup(numberOf(use.getOwner()));
      mlir::Operation* twin = user && use.getOperandNumber() < user->getNumOperands()
                                  ? definerOf(user->getOperand(use.getOperandNumber()))
                                  : nullptr;
      // An op that was folded to its own operand does not count as merged.
      if (twin && twin->getName() == op->getName() && opsBefore.contains(numberOf(twin)) &&
          haveSameContent(*op, *twin) && llvm::none_of(op->getOperands(), [&](mlir::Value operand) {
            return definerOf(operand) == opsBefore.lookup(numberOf(twin));
          })) {
        standIns[numberOf(op)] = twin;
        changes.mergedInto[Lineage::idOf(op)] = Lineage::idOf(twin);
        changes.mergedFrom.emplace(Lineage::idOf(twin), Lineage::idOf(op));
        break;
      }
    }
  }
  return changes;
}

} // namespace passlens
