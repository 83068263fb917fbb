#pragma once

#include "core/model/pipeline.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Copies of some ops alone in a function, where a pass does to them what it does in the model,
/// but cannot fold its work into their weights or their neighbours.
class Isolation {
public:
  /// The ops are in order, and the last gives the result. Each of their uses of another value gets
  /// an argument of its own, or a copy of the constant if `keeps` the use.
  Isolation(llvm::ArrayRef<mlir::Operation*> ops, llvm::function_ref<bool(mlir::OpOperand&)> keeps);

  /// False if it failed.
  bool run(PassSpec pass);

  mlir::Block& body() { return function_.front(); }
  mlir::Value result() { return body().getTerminator()->getOperand(0); }

private:
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  mlir::func::FuncOp function_;
};

} // namespace passlens
