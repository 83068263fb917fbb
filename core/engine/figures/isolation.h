#pragma once

#include "core/model/pipeline/pipeline.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Copies some ops into a function of their own. A pass rewrites them there as it does in the
/// model, but cannot fold the result into their weights or their neighbours.
class Isolation {
public:
  /// `ops` are in order, and the last gives the result. Each use of an outside value becomes an
  /// argument, or a copy of the constant if `keeps` returns true for the use.
  Isolation(llvm::ArrayRef<mlir::Operation*> ops, llvm::function_ref<bool(mlir::OpOperand&)> keeps);

  /// Runs the pass on the function, and returns whether it succeeded.
  bool run(PassSpec pass);

  mlir::Block& body() { return function_.front(); }
  mlir::Value result() { return body().getTerminator()->getOperand(0); }

private:
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  mlir::func::FuncOp function_;
};

} // namespace passlens
