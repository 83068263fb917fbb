#pragma once

#include "core/engine/execute/glue.h"

namespace passlens {

/// Computes an op's results from its operands at run time.
using HostRule = std::function<QList<Tensor>(QList<Tensor>)>;

/// Holds the marker ops, which the runtime executes instead of compiled code. `replaceByHostCalls`
/// turns them into host calls.
class HostOps {
public:
  explicit HostOps(Glue& glue) : glue_(glue) {}

  /// Adds an op that takes and gives tensors, at the glue's insertion point.
  mlir::Operation* mark(mlir::TypeRange results, mlir::ValueRange operands, HostRule rule) {
    mlir::Operation* marker = mlir::UnrealizedConversionCastOp::create(glue_, results, operands);
    markers_[marker] = std::move(rule);
    return marker;
  }

  bool isMarker(mlir::Operation* op) const { return markers_.contains(op); }
  const HostRule& ruleOf(mlir::Operation* marker) const { return markers_.at(marker); }

private:
  Glue& glue_;
  llvm::DenseMap<mlir::Operation*, HostRule> markers_;
};

} // namespace passlens
