#include "core/engine/execute/interpreter/formulas.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>

namespace passlens::interpreter {
namespace {

/// Each loop runs over a dimension of an operand whose index is that loop's alone.
Indices loopSizesOf(Machine& machine, mlir::linalg::LinalgOp op,
                    llvm::ArrayRef<mlir::AffineMap> maps, const Values& operands) {
  Indices sizes(op.getNumLoops(), -1);
  for (const auto [map, operand] : llvm::zip_equal(maps, operands)) {
    for (const auto [result, size] : llvm::zip(map.getResults(), operand.sizes)) {
      const auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(result);
      if (const int64_t other =
              dimension ? std::exchange(sizes[dimension.getPosition()], size) : -1;
          other >= 0 && other != size)
        machine.undefined(
            QString("has operands with %1 and %2 elements along one loop").arg(other).arg(size));
    }
  }
  if (llvm::is_contained(sizes, -1) || maps.front().getNumSymbols() > 0)
    machine.lacks("with these indexing maps");
  return sizes;
}

/// Returns the position in the plain tensor of an element of the packed one.
Indices unpackedPositionOf(auto op, IndexRef packedSizes, IndexRef packed) {
  const size_t rank = packed.size() - op.getInnerDimsPos().size();
  Indices position(rank);
  for (size_t axis = 0; axis < rank; ++axis)
    position[op.getOuterDimsPerm().empty() ? axis : op.getOuterDimsPerm()[axis]] = packed[axis];
  for (const auto [tile, axis] : llvm::enumerate(op.getInnerDimsPos()))
    position[axis] = (position[axis] * packedSizes[rank + tile]) + packed[rank + tile];
  return position;
}

/// Gives a tensor as the op's result, or writes it to the op's memref.
Values deliver(Machine& machine, mlir::Operation* op, mlir::Value destination,
               const Value& result) {
  if (op->getNumResults() > 0)
    return {result};
  machine.copy(result, machine[destination]);
  return {};
}

Values executePack(Machine& machine, mlir::linalg::PackOp op) {
  const Value& source = machine[op.getSource()];
  const Indices sizes = machine[op.getDest()].sizes;
  return deliver(machine, op, op.getDest(), machine.make(sizes, [&](IndexRef packed) {
    const Indices position = unpackedPositionOf(op, sizes, packed);
    return source.contains(position) || !op.getPaddingValue()
               ? machine.read(source, position)
               : machine[op.getPaddingValue()].scalar;
  }));
}

Values executeUnpack(Machine& machine, mlir::linalg::UnPackOp op) {
  const Value& source = machine[op.getSource()];
  const Value result = machine.make(machine[op.getDest()].sizes);
  machine.charge(source.count());
  forEachPosition(source.sizes, [&](IndexRef packed) {
    if (const Indices position = unpackedPositionOf(op, source.sizes, packed);
        result.contains(position))
      result.cell(position) = machine.read(source, packed);
  });
  return deliver(machine, op, op.getDest(), result);
}

Values executeSoftmax(Machine& machine, mlir::linalg::SoftmaxOp op) {
  const ElementType type = elementTypeIn(op.getInput());
  const Value result = machine.copyOf(machine[op.getInput()]);
  machine.charge(5 * result.count());
  const llvm::SaveAndRestore reducing(machine.isReducing, true);
  const auto compute = [&](const char* name, auto... operands) {
    return applyFormula(machine, name, type, {operands...});
  };
  Indices lines = result.sizes;
  const int64_t length = std::exchange(lines[op.getDimension()], result.count() > 0 ? 1 : 0);
  forEachPosition(lines, [&](IndexRef first) {
    const Value line{
        {}, result.storage, result.offsetOf(first), {length}, {result.strides[op.getDimension()]}};
    Scalar most = line.at(int64_t{0});
    Scalar sum;
    for (int64_t index = 0; index < length; ++index)
      most = compute("arith.maxnumf", most, line.at(index));
    for (int64_t index = 0; index < length; ++index) {
      line.cell(index) = compute("math.exp", compute("arith.subf", line.at(index), most));
      sum = compute("arith.addf", sum, line.at(index));
    }
    for (int64_t index = 0; index < length; ++index)
      line.cell(index) = compute("arith.divf", line.at(index), sum);
  });
  return deliver(machine, op, op.getOutput(), result);
}

} // namespace

Values executeLinalgOp(Machine& machine, mlir::Operation* op) {
  auto linalg = mlir::cast<mlir::linalg::LinalgOp>(op);
  Values operands = machine[op->getOperands()];
  const auto maps = linalg.getIndexingMapsArray();
  const auto firstOutput = static_cast<size_t>(linalg.getNumDpsInputs());
  Values results;
  for (mlir::OpOperand& output : linalg.getDpsInitsMutable())
    if (Value& value = operands[output.getOperandNumber()];
        mlir::isa<mlir::TensorType>(output.get().getType()))
      results.push_back(value = machine.copyOf(value));

  const Indices sizes = loopSizesOf(machine, linalg, maps, operands);
  machine.charge(2 * llvm::product_of(sizes));
  const llvm::SaveAndRestore reducing(machine.isReducing, linalg.getNumReductionLoops() > 0);
  const auto read =
      llvm::map_to_vector(linalg.getOpOperandsMatchingBBargs(),
                          [](mlir::OpOperand* operand) { return operand->getOperandNumber(); });
  forEachPosition(sizes, [&](IndexRef position) {
    const llvm::SaveAndRestore iterating(machine.iteration, position);
    Values elements;
    for (const unsigned number : read)
      elements.emplace_back().scalar =
          machine.read(operands[number], machine.evaluate(maps[number], position));
    for (size_t number = firstOutput;
         const Value& element : machine.run(op->getRegion(0), std::move(elements))) {
      machine.write(operands[number], machine.evaluate(maps[number], position), element.scalar);
      ++number;
    }
  });
  return results;
}

void addLinalgOps(Handlers& handlers) {
  handlers.addEach(executePack, executeUnpack, executeSoftmax,
                   [](Machine& machine, mlir::linalg::IndexOp op) {
                     return numberOf(machine.iteration[op.getDim()]);
                   });
}

} // namespace passlens::interpreter
