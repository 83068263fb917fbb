#pragma once

#include "core/model/codegen/profile.h"
#include "core/recorder/snapshots/step_store.h"

#include <map>

namespace passlens {

/// Finds the op of the user's file that stands at a position.
class InputOps {
public:
  explicit InputOps(const StepStore& passes);
  InputOp at(Position place) const;

private:
  std::map<Position, InputOp> ops_;
};

/// Describes an op that allocates or copies a memref, without its origin.
std::optional<BufferOp> bufferOpOf(mlir::Operation* op);

QList<BufferOp> buffersOf(mlir::ModuleOp module, const Lineage& lineage, const InputOps& inputOps);

} // namespace passlens
