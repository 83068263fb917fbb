#pragma once

#include "core/engine/execute/host_ops.h"

#include <deque>

namespace passlens {

/// Adds probes, which capture values of the program as it runs.
class ValueProbes {
public:
  ValueProbes(HostOps& hostOps, Glue& glue) : hostOps_(hostOps), glue_(glue) {}

  /// Captures an output at the glue's insertion point. An integer takes its sign from `type`.
  void keepOutput(mlir::Value value, const QString& name, ElementType type);
  void addProbes(mlir::ModuleOp module, const Probes& probes);

  /// Stores the captured values in `execution`. Call it after the program has run.
  void handOver(Execution& execution) const;

private:
  struct Kept {
    CapturedValue value;
    bool isOutput = false;
    /// The shape of one sample of a number or vector, whose samples are appended to each other.
    std::optional<Shape> shapeOfOne;
    /// The order in which the value was first computed, from 1. It is 0 until then.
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
