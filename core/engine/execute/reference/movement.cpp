#include "core/engine/execute/reference/kernel.h"

// The ops that move elements without looking at them.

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

Shape perAxis(const Call& call, qsizetype operand, qsizetype numbersOfAxis = 1) {
  Shape numbers = call.shapeAt(operand);
  illegalIf(numbers.size() != numbersOfAxis * call[0].rank(),
            "a shape operand does not suit the rank of its input");
  return numbers;
}

Tensors pad(const Call& call) {
  const Shape amounts = perAxis(call, 1, 2);
  illegalIf(std::ranges::any_of(amounts, [](qint64 amount) { return amount < 0; }),
            "its padding is negative");
  Shape shape = call[0].shape;
  for (qsizetype axis = 0; axis < shape.size(); ++axis)
    shape[axis] += amounts[2 * axis] + amounts[(2 * axis) + 1];
  return rearranged(
      call[0], shape, [&](qsizetype axis, qint64 position) { return position - amounts[2 * axis]; },
      call.single(2).data.constData());
}

Tensors slice(const Call& call) {
  const Shape start = perAxis(call, 1);
  Shape size = perAxis(call, 2);
  for (qsizetype axis = 0; axis < size.size(); ++axis) {
    // MLIR's way of saying "the rest" of a dynamic dimension.
    size[axis] = size[axis] == -1 ? call[0].shape[axis] - start[axis] : size[axis];
    illegalIf(start[axis] < 0 || size[axis] <= 0 || start[axis] + size[axis] > call[0].shape[axis],
              "it reaches outside its input");
  }
  return rearranged(call[0], size,
                    [&](qsizetype axis, qint64 position) { return start[axis] + position; });
}

Tensors tile(const Call& call) {
  Shape shape = perAxis(call, 1);
  for (qsizetype axis = 0; axis < shape.size(); ++axis) {
    illegalIf(shape[axis] < 1, "a multiple is not positive");
    shape[axis] *= call[0].shape[axis];
  }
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
  const Shape from = stridesOf(call.ranked(0, order.size()).shape);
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
  // MLIR's way of saying "what is left".
  if (const qsizetype free = shape.indexOf(-1); free >= 0) {
    shape[free] = 1;
    shape[free] = call[0].count() / std::max<qint64>(1, countOf(shape));
  }
  if (countOf(shape) != call[0].count() ||
      std::ranges::any_of(shape, [](qint64 extent) { return extent < 0; }))
    illegal(QString("%1 cannot become %2").arg(textOf(call[0].shape), textOf(call.shapeAt(1))));
  return {{call[0].type, shape, call[0].data}};
}

Tensors concatenate(const Call& call) {
  const qsizetype axis = call.axis();
  Tensor result{call[0].type, call[0].shape};
  result.shape[axis] = 0;
  for (const Tensor& input : call.inputs) {
    illegalIf(input.rank() != result.rank() ||
                  input.shape.first(axis) != result.shape.first(axis) ||
                  input.shape.sliced(axis + 1) != result.shape.sliced(axis + 1),
              "its inputs differ in shape");
    result.shape[axis] += input.shape[axis];
  }
  for (qint64 row = 0, rows = countOf(result.shape.first(axis)); row < rows; ++row)
    for (const Tensor& input : call.inputs)
      result.data += QByteArrayView(input.data)
                         .sliced(input.data.size() / rows * row, input.data.size() / rows);
  return {result};
}

/// For each index, the row of the first input that it names.
Integers rowsIndexed(const Call& call) {
  const Shape& values = call.ranked(0, 3).shape;
  const Shape& indices = call.ranked(1, 2).shape;
  illegalIf(values[0] != indices[0], "its values and its indices differ in batches");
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
  illegalIf(call[2].shape != call[1].shape + Shape{result.shape[2]},
            "its input and its indices differ in shape");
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
