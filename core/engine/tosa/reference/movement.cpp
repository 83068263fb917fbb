#include "core/engine/tosa/reference/kernel.h"

// These kernels move elements without looking at them.

namespace passlens::reference {
namespace {

/// `sourceOf(axis, position)` is a position along the same axis of the input, or outside it.
Tensors rearranged(const Tensor& input, const Shape& shape, const auto& sourceOf,
                   const char* filler = nullptr) {
  const Shape strides = stridesOf(input.shape);
  AxisOffsets offsets(shape.size());
  for (qsizetype axis = 0; axis < shape.size(); ++axis) {
    for (qint64 position = 0; position < shape[axis]; ++position) {
      const qint64 source = sourceOf(axis, position);
      offsets[axis].push_back(source < 0 || source >= input.shape[axis] ? outside
                                                                        : source * strides[axis]);
    }
  }
  return {gathered(input.type, input.data.constData(), offsets, filler)};
}

Tensors pad(const Call& call) {
  const Shape amounts = call.shapeAt(1);
  Shape shape = call[0].shape;
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    shape[axis] += amounts[2 * axis] + amounts[(2 * axis) + 1];
  return rearranged(
      call[0], shape, [&](qsizetype axis, qint64 position) { return position - amounts[2 * axis]; },
      call[2].data.constData());
}

Tensors slice(const Call& call) {
  const Shape start = call.shapeAt(1);
  Shape size = call.shapeAt(2);
  // -1 is MLIR's way of saying "the rest" of a dynamic dimension.
  for (qsizetype axis = 0; axis < size.size(); ++axis)
    size[axis] = size[axis] == -1 ? call[0].shape[axis] - start[axis] : size[axis];
  return rearranged(call[0], size,
                    [&](qsizetype axis, qint64 position) { return start[axis] + position; });
}

Tensors tile(const Call& call) {
  Shape shape = call.shapeAt(1);
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    shape[axis] *= call[0].shape[axis];
  return rearranged(call[0], shape, [&](qsizetype axis, qint64 position) {
    return position % call[0].shape[axis];
  });
}

Tensors reverse(const Call& call) {
  return rearranged(call[0], call[0].shape,
                    [&, reversed = call.axis()](qsizetype axis, qint64 position) {
                      return axis == reversed ? call[0].shape[axis] - 1 - position : position;
                    });
}

Tensors transpose(const Call& call) {
  const Shape order = call.list("perms");
  const Shape from = stridesOf(call[0].shape);
  Shape shape;
  Shape strides;
  for (const qint64 axis : order) {
    shape += call[0].shape[axis];
    strides += from[axis];
  }
  return {gathered(call[0].type, call[0].data.constData(), stridedOffsets(shape, strides))};
}

Tensors reshape(const Call& call) {
  Shape shape = call.shapeAt(1);
  // MLIR writes -1 for the extent that follows from the others.
  if (const qsizetype free = shape.indexOf(-1); free >= 0) {
    shape[free] = 1;
    shape[free] = call[0].count() / countOf(shape);
  }
  return {{call[0].type, shape, call[0].data}};
}

Tensors concatenate(const Call& call) {
  const qsizetype axis = call.axis();
  Tensor result{call[0].type, call[0].shape};
  result.shape[axis] = 0;
  for (const Tensor& input : call.inputs)
    result.shape[axis] += input.shape[axis];
  for (qint64 row = 0, rows = countOf(result.shape.first(axis)); row < rows; ++row)
    for (const Tensor& input : call.inputs)
      result.data += QByteArrayView(input.data)
                         .sliced(input.data.size() / rows * row, input.data.size() / rows);
  return {result};
}

/// Returns the row of the first input that each index names.
Integers rowsIndexed(const Call& call) {
  const Shape& values = call[0].shape;
  const Shape& indices = call[1].shape;
  Integers rows = call[1].integers();
  for (qint64 index = 0; index < std::ssize(rows); ++index) {
    if (rows[index] < 0 || rows[index] >= values[1])
      unpredictable(QString("the index %1 is out of range, which is 0 to %2")
                        .arg(rows[index])
                        .arg(values[1] - 1));
    rows[index] += index / indices[1] * values[1];
  }
  return rows;
}

Tensors gatherRows(const Call& call) {
  const Integers rows = rowsIndexed(call);
  Tensor result{call[0].type, call[1].shape + Shape{call[0].shape[2]}};
  const qint64 size = call[0].shape[2] * result.type.bytes();
  for (const qint64 row : rows)
    result.data += QByteArrayView(call[0].data).sliced(row * size, size);
  return {result};
}

Tensors scatterRows(const Call& call) {
  const Integers rows = rowsIndexed(call);
  Tensor result = call[0];
  const qint64 size = result.shape[2] * result.type.bytes();
  std::vector<bool> isWritten(result.shape[0] * result.shape[1]);
  for (qint64 index = 0; index < std::ssize(rows); ++index) {
    if (isWritten[rows[index]])
      unpredictable(QString("the index %1 is written twice").arg(call[1].integer(index)));
    isWritten[rows[index]] = true;
    std::copy_n(call[2].data.constData() + (index * size), size,
                result.data.data() + (rows[index] * size));
  }
  return {result};
}

} // namespace

void addMovement(Kernels& kernels) {
  kernels.insert(Kernels{{"pad", pad},
                         {"slice", slice},
                         {"tile", tile},
                         {"reverse", reverse},
                         {"transpose", transpose},
                         {"reshape", reshape},
                         {"concat", concatenate},
                         {"gather", gatherRows},
                         {"scatter", scatterRows},
                         {"identity", [](const Call& call) { return call.inputs; }}});
}

} // namespace passlens::reference
