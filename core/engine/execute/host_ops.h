#pragma once

#include "core/engine/execute/glue.h"

namespace passlens {

/// What the runtime does for an op, from its operands to its results.
using HostRule = std::function<QList<Tensor>(QList<Tensor>)>;

/// The ops that the runtime executes rather than the compiler: TOSA's, and markers of our own.
class HostOps {
public:
  explicit HostOps(Glue& glue) : glue_(glue) {}

  /// Adds an op that takes and gives tensors, at the glue's place.
  mlir::Operation* mark(mlir::TypeRange results, mlir::ValueRange operands, HostRule rule);
  /// Gives the variables their first values, and removes their declarations.
  void declareVariables(mlir::ModuleOp module);

  bool contains(mlir::Operation* op) const;
  /// Of any of them but control flow.
  HostRule ruleFor(mlir::Operation* op) const;
  /// Replaces a tosa.apply_scale on numbers, which is in the middle of compiled loops.
  void callApplyScale(mlir::Operation* op);

private:
  Glue& glue_;
  llvm::DenseMap<mlir::Operation*, HostRule> markers_;
};

} // namespace passlens
