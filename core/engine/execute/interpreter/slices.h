#pragma once

// Views that the ops of tensors and of memrefs share.

#include "core/engine/execute/interpreter/machine.h"

namespace passlens::interpreter {

/// Returns the view that a slice op describes, without the dimensions that the op drops.
Value sliceOf(Machine& machine, const Value& whole, auto op) {
  const Indices sizes = machine.indices(op.getMixedSizes());
  const Indices steps = machine.indices(op.getMixedStrides());
  const llvm::SmallBitVector dropped = op.getDroppedDims();
  Value slice{{}, whole.storage, whole.offsetOf(machine.indices(op.getMixedOffsets()))};
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis] < 0)
      machine.undefined("has the negative size " + QString::number(sizes[axis]));
    if (!dropped[axis]) {
      slice.sizes.push_back(sizes[axis]);
      slice.strides.push_back(steps[axis] * whole.strides[axis]);
    }
  }
  return slice;
}

/// The same for a tensor, which the slice must not leave.
Value checkedSliceOf(Machine& machine, const Value& whole, auto op) {
  Value slice = sliceOf(machine, whole, op);
  const Indices first = machine.indices(op.getMixedOffsets());
  Indices last = first;
  for (auto [index, size, step] : llvm::zip_equal(last, op.getMixedSizes(), op.getMixedStrides()))
    index += (machine.index(size) - 1) * machine.index(step);
  if (slice.count() > 0 && (!whole.contains(first) || !whole.contains(last)))
    machine.undefined("reaches from " + textOf(first) + " to " + textOf(last) +
                      ", outside the sizes " + textOf(whole.sizes));
  return slice;
}

/// Returns the sizes that a collapse_shape op gives.
Indices collapsedSizesOf(const Value& source, auto op) {
  Indices sizes;
  for (const auto& group : op.getReassociationIndices()) {
    sizes.push_back(1);
    for (const int64_t axis : group)
      sizes.back() *= source.sizes[axis];
  }
  return sizes;
}

/// Checks that a value has the static sizes of the type that it is cast to.
inline Value checkedCast(Machine& machine, Value value, mlir::ShapedType type) {
  if (type.hasRank() && !suits(Shape(value.sizes.begin(), value.sizes.end()),
                               Shape(type.getShape().begin(), type.getShape().end())))
    machine.undefined("casts the sizes " + textOf(value.sizes) + " to others");
  return value;
}

inline Value dimensionOf(Machine& machine, mlir::Value shaped, mlir::Value axis) {
  const int64_t number = machine.index(axis);
  if (number < 0 || number >= std::ssize(machine[shaped].sizes))
    machine.undefined(QString("asks for dimension %1, which there is not").arg(number));
  return numberOf(machine[shaped].sizes[number]);
}

/// Returns the elements of a tensor or vector, in row-major order, under other sizes.
inline Value reshaped(Machine& machine, const Value& source, IndexRef sizes) {
  Value result = machine.copyOf(source);
  result.sizes.assign(sizes);
  result.strides = rowMajorStrides(sizes);
  if (result.count() != source.count() ||
      llvm::any_of(sizes, [](int64_t size) { return size < 0; }))
    machine.undefined("reshapes " + textOf(source.sizes) + " to " + textOf(sizes));
  return result;
}

} // namespace passlens::interpreter
