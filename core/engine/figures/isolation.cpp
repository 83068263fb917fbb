#include "core/engine/figures/isolation.h"

#include "core/engine/ir/constants.h"
#include "core/engine/passes/planner.h"
#include "core/recorder/diagnostic_log.h"
#include "core/recorder/snapshots/lineage.h"
#include "core/recorder/thread_activity.h"

#include <mlir/IR/IRMapping.h>

namespace passlens {

Isolation::Isolation(llvm::ArrayRef<mlir::Operation*> ops,
                     llvm::function_ref<bool(mlir::OpOperand&)> keeps) {
  mlir::OpBuilder builder(ops.front()->getContext());
  const mlir::Location nowhere = builder.getUnknownLoc();
  module_ = mlir::ModuleOp::create(nowhere);
  builder.setInsertionPointToStart(module_->getBody());
  function_ =
      mlir::func::FuncOp::create(builder, nowhere, "alone", builder.getFunctionType({}, {}));
  builder.setInsertionPointToStart(function_.addEntryBlock());

  // A copy that used the model's values would join their lists of uses, which other threads read.
  mlir::IRMapping twins;
  const auto standIn = [&](mlir::OpOperand& use) -> mlir::Value {
    mlir::Operation* definer = use.get().getDefiningOp();
    if (llvm::is_contained(ops, definer))
      return twins.lookup(use.get());
    if (definer && isConstant(definer) && keeps(use))
      return builder.clone(*definer)->getResult(0);
    return body().addArgument(use.get().getType(), nowhere);
  };
  mlir::Operation* copy = nullptr;
  for (mlir::Operation* op : ops) {
    const auto operands = llvm::map_to_vector(op->getOpOperands(), standIn);
    op->walk([&](mlir::Operation* inner) {
      for (mlir::OpOperand& use : inner->getOpOperands())
        if (!op->isAncestor(use.get().getParentBlock()->getParentOp()))
          twins.map(use.get(), inner == op ? operands[use.getOperandNumber()] : standIn(use));
    });
    copy = builder.clone(*op, twins);
    copy->setOperands(operands);
  }
  mlir::func::ReturnOp::create(builder, nowhere, copy->getResults());
  function_.setType(builder.getFunctionType(body().getArgumentTypes(), copy->getResultTypes()));
  Lineage::removeStamps(*module_);
}

bool Isolation::run(PassSpec pass) {
  pass.nesting.clear();
  const DiagnosticLog ignored;
  const SideReplay aside;
  return runOnThisThread(pass, function_);
}

} // namespace passlens
