#pragma once

#include "core/engine/execute/interpreter/machine.h"
#include "core/engine/execute/probe_log.h"

#include <llvm/ADT/MapVector.h>

#include <unordered_map>

namespace passlens::interpreter {

/// Captures the values that the probes ask for, and lets each follow its guide.
class Prober : public Observer {
public:
  /// `entry` is the body of the function that is executed.
  Prober(mlir::Region& entry, const Probes& probes, ProbeLog& log);

  void before(Machine& machine, mlir::Operation* op) override { capture(machine, op, true); }
  void after(Machine& machine, mlir::Operation* op) override { capture(machine, op, false); }

private:
  void capture(Machine& machine, mlir::Operation* op, bool isBefore);
  void follow(mlir::Operation* op, Value& value, const CapturedValue& own, bool isBuffer) const;

  mlir::Region& entry_;
  const Probes& probes_;
  ProbeLog& log_;
  llvm::DenseMap<mlir::Operation*, std::vector<std::pair<ProbePoint, ProbeLog::Entry*>>> points_;
  std::unordered_map<OpId, std::vector<const Tensor*>> guides_;
};

/// Notes how often each op runs, and on which values.
class Tracer : public Observer {
public:
  void before(Machine& /*machine*/, mlir::Operation* op) override { latest_ = op; }
  void after(Machine& machine, mlir::Operation* op) override;
  /// The op that has started last is listed, even if it has not ended.
  QList<OpTrace> trace() const;

private:
  llvm::MapVector<mlir::Operation*, OpTrace> ops_;
  mlir::Operation* latest_ = nullptr;
};

} // namespace passlens::interpreter
