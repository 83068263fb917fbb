#pragma once

// What the files of the vector dialect share.

#include "core/engine/execute/interpreter/machine.h"

#include <mlir/Dialect/Vector/IR/VectorOps.h>

namespace passlens::interpreter {

namespace vector = mlir::vector;

void addVectorMemoryOps(Handlers& handlers);
void addVectorReductions(Handlers& handlers);

inline IndexRef shapeIn(mlir::Value value) {
  const auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  return type ? type.getShape() : IndexRef();
}

/// Makes an op's result, which is a vector or a number.
inline Value resultOf(Machine& machine, mlir::Operation* op,
                      llvm::function_ref<Scalar(IndexRef)> elementAt) {
  const mlir::Value result = op->getResult(0);
  return mlir::isa<mlir::VectorType>(result.getType()) ? machine.make(shapeIn(result), elementAt)
                                                       : Value{elementAt({})};
}

/// Adds a position to the last indices of a longer one.
inline Indices shifted(Indices base, IndexRef position) {
  for (auto [index, distance] : llvm::zip(llvm::reverse(base), llvm::reverse(position)))
    index += distance;
  return base;
}

/// Returns the mask of the vector.mask around an op, or null.
inline mlir::Value maskAround(mlir::Operation* op) {
  auto masking = mlir::dyn_cast<vector::MaskOp>(op->getParentOp());
  return masking ? masking.getMask() : mlir::Value();
}

/// Without a mask, every lane is on.
inline bool isOn(Machine& machine, mlir::Value mask, IndexRef lane) {
  return !mask || machine.decisive(machine[mask].at(lane)) != 0;
}

} // namespace passlens::interpreter
