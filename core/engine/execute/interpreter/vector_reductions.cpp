#include "core/engine/execute/interpreter/formulas.h"
#include "core/engine/execute/interpreter/vectors.h"

#include <llvm/Support/SaveAndRestore.h>

namespace passlens::interpreter {
namespace {

Scalar combine(Machine& machine, vector::CombiningKind kind, const ElementType& type, Scalar left,
               Scalar right) {
  const std::string name = "arith." + stringifyEnum(kind).str();
  const bool lacksSuffix =
      !llvm::StringRef(name).contains(".m") || kind == vector::CombiningKind::MUL;
  const llvm::SaveAndRestore reducing(machine.isReducing, true);
  return applyFormula(machine, lacksSuffix ? name + (type.isFloat() ? 'f' : 'i') : name, type,
                      {left, right});
}

Value executeReduction(Machine& machine, vector::ReductionOp op) {
  const Value& source = machine[op.getVector()];
  std::optional<Scalar> sum =
      op.getAcc() ? std::optional(machine[op.getAcc()].scalar) : std::nullopt;
  forEachPosition(source.sizes, [&](IndexRef lane) {
    if (isOn(machine, maskAround(op), lane))
      sum = sum ? combine(machine, op.getKind(), elementTypeIn(op.getDest()), *sum, source.at(lane))
                : source.at(lane);
  });
  if (!sum)
    machine.lacks("of no element");
  return {*sum};
}

/// Combines into a copy of the op's accumulator, which may be a number, at each position of a loop
/// nest.
Value accumulate(Machine& machine, auto op, IndexRef sizes,
                 llvm::function_ref<std::pair<Indices, Scalar>(IndexRef)> termAt) {
  const Value& start = machine[op.getAcc()];
  const ElementType type = elementTypeIn(op.getAcc());
  Value sums = machine.copyOf(start);
  machine.charge(4 * llvm::product_of(sizes));
  forEachPosition(sizes, [&](IndexRef position) {
    if (!isOn(machine, maskAround(op), position))
      return;
    const auto [place, term] = termAt(position);
    sums.cell(place) = combine(machine, op.getKind(), type, sums.at(place), term);
  });
  return start.storage ? sums : Value{sums.at({})};
}

Value executeMultiReduction(Machine& machine, vector::MultiDimReductionOp op) {
  const Value& source = machine[op.getSource()];
  return accumulate(machine, op, source.sizes, [&](IndexRef position) {
    Indices kept;
    for (const auto [axis, index] : llvm::enumerate(position))
      if (!llvm::is_contained(op.getReductionDims(), static_cast<int64_t>(axis)))
        kept.push_back(index);
    return std::pair(kept, source.at(position));
  });
}

Value executeContract(Machine& machine, vector::ContractionOp op) {
  const ElementType type = elementTypeIn(op.getAcc());
  llvm::SmallVector<int64_t> sizes;
  op.getIterationBounds(sizes);
  const auto maps = op.getIndexingMapsArray();
  // A factor of a narrower type is extended, with its sign.
  const auto factorAt = [&](unsigned number, IndexRef position) {
    const ElementType own = elementTypeIn(op->getOperand(number));
    const Scalar factor =
        machine[op->getOperand(number)].at(machine.evaluate(maps[number], position));
    if (own.isFloat() != type.isFloat() || own.bits > type.bits)
      machine.lacks("of these types");
    if (own == type || !factor.isDefined())
      return factor;
    return (type.isFloat() ? Scalar::ofReal(type, factor.asReal(own))
                           : Scalar::ofInteger(type, factor.asSigned(own)))
        .within(factor.bound);
  };
  return accumulate(machine, op, sizes, [&](IndexRef position) {
    return std::pair(machine.evaluate(maps[2], position),
                     combine(machine, vector::CombiningKind::MUL, type, factorAt(0, position),
                             factorAt(1, position)));
  });
}

Value executeOuterProduct(Machine& machine, vector::OuterProductOp op) {
  const ElementType type = elementTypeIn(op.getResult());
  return resultOf(machine, op, [&](IndexRef position) {
    const Scalar product = combine(machine, vector::CombiningKind::MUL, type,
                                   machine[op.getLhs()].at(position.take_front()),
                                   machine[op.getRhs()].at(position.drop_front()));
    return op.getAcc()
               ? combine(machine, op.getKind(), type, machine[op.getAcc()].at(position), product)
               : product;
  });
}

/// An inclusive scan starts from its first element, and an exclusive one from the initial value.
Values executeScan(Machine& machine, vector::ScanOp op) {
  const Value& source = machine[op.getSource()];
  const auto axis = static_cast<int64_t>(op.getReductionDim());
  Value sums = machine.copyOf(machine[op.getInitialValue()]);
  const Value scanned = machine.make(source.sizes, [&](IndexRef position) {
    Indices line(position);
    line.erase(line.begin() + axis);
    Indices term(position);
    term[axis] -= op.getInclusive() ? 0 : 1;
    Scalar& sum = sums.cell(line);
    if (position[axis] > 0)
      sum = combine(machine, op.getKind(), elementTypeIn(op.getSource()), sum, source.at(term));
    else if (op.getInclusive())
      sum = source.at(position);
    return sum;
  });
  return {scanned, sums};
}

} // namespace

void addVectorReductions(Handlers& handlers) {
  handlers.addEach(executeReduction, executeMultiReduction, executeContract, executeOuterProduct,
                   executeScan);
}

} // namespace passlens::interpreter
