#include "core/recorder/mid_pass_clone.h"

#include "core/recorder/stamps.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/IRMapping.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>
#include <mlir/Transforms/DialectConversion.h>

// A conversion changes little until its end: a replaced op stays, and its users still use it. So
// the module is cloned, and the clone is finished by hand. Each use gets the value that now stands
// for it, through a cast where the type has changed, and then the replaced ops are erased.

namespace passlens {
namespace {

/// A block's arguments are converted with the first branch to it, before the others.
void castSuccessorOperands(mlir::Operation* op) {
  auto branch = mlir::dyn_cast<mlir::BranchOpInterface>(op);
  mlir::OpBuilder builder(op);
  for (unsigned index = 0; branch && index < op->getNumSuccessors(); ++index) {
    const mlir::SuccessorOperands operands = branch.getSuccessorOperands(index);
    const auto types = op->getSuccessor(index)->getArgumentTypes();
    if (operands.getProducedOperandCount() == 0 &&
        operands.getForwardedOperands().getTypes() != types)
      operands.getMutableForwardedOperands().assign(
          mlir::UnrealizedConversionCastOp::create(builder, op->getLoc(), types,
                                                   operands.getForwardedOperands())
              .getResults());
  }
}

class MidPassClone {
public:
  MidPassClone(mlir::Operation* root, const RewriteLog& log)
      : root_(root), log_(log), clone_(root->clone(twins_)) {}

  mlir::OwningOpRef<mlir::Operation*> finish(llvm::function_ref<OpId(mlir::Operation*)> newId) {
    std::vector<mlir::Operation*> replaced;
    llvm::DenseSet<mlir::Operation*> known;
    root_->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      mlir::Operation* twin = twins_.lookup(op);
      if (isReplaced(op)) {
        replaced.push_back(twin);
        return mlir::WalkResult::skip();
      }
      // Casts that are built for this op copy its stamp, and so have it as their origin.
      stampAs(twin, log_.idOrOriginOf(op));
      if (log_.idOf(op) != OpId::None)
        known.insert(twin);
      for (mlir::OpOperand& operand : op->getOpOperands())
        if (operand.get())
          twin->setOperand(operand.getOperandNumber(), standInFor(operand.get(), op));
      castSuccessorOperands(twin);
      return mlir::WalkResult::advance();
    });
    for (mlir::Operation* op : replaced)
      op->dropAllReferences();
    for (mlir::Operation* op : replaced) {
      op->dropAllDefinedValueUses();
      op->erase();
    }
    llvm::SmallVector<mlir::UnrealizedConversionCastOp> driversCasts;
    clone_.get()->walk([&](mlir::UnrealizedConversionCastOp cast) {
      if (log_.conversion() && !known.contains(cast))
        driversCasts.push_back(cast);
    });
    mlir::reconcileUnrealizedCasts(driversCasts);
    clone_.get()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
      if (!known.contains(op))
        stampAs(op, newId(op));
    });
    return std::move(clone_);
  }

private:
  bool isReplaced(mlir::Operation* op) const {
    return op && op != root_ && log_.conversion() && log_.conversion()->hasReplaced(op);
  }

  bool isThere(mlir::Value value) const {
    return value && twins_.contains(value) && !isReplaced(value.getDefiningOp());
  }

  /// Returns the clone's replacement for `value`: a cast if the type changed or there is none.
  mlir::Value standInFor(mlir::Value value, mlir::Operation* user) {
    llvm::SmallVector<mlir::Value> now{value};
    if (log_.conversion())
      now = log_.conversion()->replacementOf(value);
    // A value may be replaced by one that is made from it.
    if (isThere(value) && llvm::any_of(now, [&](mlir::Value other) {
          mlir::Operation* maker = other ? other.getDefiningOp() : nullptr;
          return maker && maker->getBlock() == user->getBlock() && !maker->isBeforeInBlock(user);
        }))
      now = {value};
    llvm::erase_if(now, [&](mlir::Value other) { return !isThere(other); });
    for (mlir::Value& other : now)
      other = twins_.lookup(other);
    if (now.size() == 1 && now[0].getType() == value.getType())
      return now[0];
    mlir::Operation* twin = twins_.lookup(user);
    mlir::OpBuilder builder(twin);
    return mlir::UnrealizedConversionCastOp::create(builder, twin->getLoc(), value.getType(), now)
        .getResult(0);
  }

  mlir::Operation* root_;
  const RewriteLog& log_;
  mlir::IRMapping twins_;
  mlir::OwningOpRef<mlir::Operation*> clone_;
};

} // namespace

mlir::OwningOpRef<mlir::Operation*>
midPassCloneOf(mlir::Operation* root, const RewriteLog& log,
               llvm::function_ref<OpId(mlir::Operation*)> newId) {
  return MidPassClone(root, log).finish(newId);
}

} // namespace passlens
