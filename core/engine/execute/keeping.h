#pragma once

#include "core/engine/execute/host_ops.h"

#include <deque>

namespace passlens {

/// Adds ops that keep values of the program as it runs.
class Keeper {
public:
  Keeper(HostOps& hostOps, Glue& glue) : hostOps_(hostOps), glue_(glue) {}

  /// At the glue's place. It gets `type` if that has the same size, for the sake of its sign.
  void keepOutput(mlir::Value value, const QString& name, ElementType type);
  void addProbes(mlir::ModuleOp module, const Probes& probes);

  /// Once the program has run.
  void handOver(Execution& execution) const;

private:
  struct Kept {
    KeptValue value;
    bool isOutput = false;
    /// Of a number or a vector.
    std::optional<Shape> shapeOfOne;
    /// From 1, once it has been made.
    int order = 0;
  };

  void keep(mlir::Value value, mlir::Operation* op, const QString& name,
            std::optional<ElementType> outputType = {});
  void take(Kept& kept, Tensor tensor);
  void probe(mlir::Operation* op, bool withOperands);

  HostOps& hostOps_;
  Glue& glue_;
  std::deque<Kept> kept_;
  int madeCount_ = 0;
  qint64 probedBytes_ = 0;
  bool hasDropped_ = false;
};

} // namespace passlens
