#pragma once

#include "core/engine/execute/globals.h"
#include "core/engine/execute/host_ops.h"
#include "core/engine/execute/probe_log.h"

namespace passlens {

/// Adds the ops through which a compiled program sends values to a log.
class ValueProbes {
public:
  ValueProbes(ProbeLog& log, HostOps& hostOps, Glue& glue)
      : log_(log), hostOps_(hostOps), glue_(glue) {}

  /// Captures an output at the glue's insertion point. An integer takes its sign from `type`.
  void keepOutput(mlir::Value value, const QString& name, ElementType type);
  /// Captures a global of the memref or llvm dialect at the glue's insertion point.
  void keepGlobal(const PublicGlobal& global);
  void addProbes(mlir::ModuleOp module, const Probes& probes);

private:
  void send(mlir::Value value, ProbeLog::Entry& entry);

  ProbeLog& log_;
  HostOps& hostOps_;
  Glue& glue_;
};

} // namespace passlens
