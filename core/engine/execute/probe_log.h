#pragma once

#include "core/model/execution/execution.h"

#include <mlir/IR/Operation.h>

#include <deque>

namespace passlens {

/// A value to capture before or after an op.
struct ProbePoint {
  mlir::Value value;
  QString name;
  bool isBefore = false;
};

/// Returns what the probes ask for at an op, which is mostly nothing.
std::vector<ProbePoint> probePointsOf(mlir::Operation* op, const Probes& probes);

/// Collects the values that are captured while a program runs, in the interpreter or in the JIT.
class ProbeLog {
public:
  enum class Role { Probe, Output, Global };

  struct Entry {
    CapturedValue value;
    Role role = Role::Probe;
    /// The shape of one sample of a number or vector, whose samples are appended to each other.
    std::optional<Shape> shapeOfOne;
    /// The order in which the value was first computed, from 1. It is 0 until then.
    int order = 0;
  };

  explicit ProbeLog(const Probes& probes) : sumsUp_(probes.sweeps) {}

  /// `op` may be null. An integer takes its sign from `declared`, if that is given.
  Entry& add(mlir::Type type, mlir::Operation* op, const QString& name, Role role = Role::Probe,
             std::optional<ElementType> declared = {});
  /// Takes the sample's elements, and their definedness and bounds.
  void take(Entry& entry, CapturedValue sample);
  /// Stores the captured values in `execution`. Call it after the program has run.
  void handOver(Execution& execution) const;

private:
  bool sumsUp_;
  std::deque<Entry> entries_;
  int madeCount_ = 0;
  qint64 probedBytes_ = 0;
  bool hasDropped_ = false;
};

} // namespace passlens
