#include "core/engine/execute/interpreter/vectors.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>

namespace passlens::interpreter {
namespace {

/// Returns where an element of a transfer lies in memory, or nothing if it is masked off or beyond
/// the end of a dimension that may be left.
std::optional<Indices> placeOfTransfer(Machine& machine, auto op, const Value& memory,
                                       IndexRef position) {
  Indices place = machine.indices(op.getIndices());
  llvm::SmallVector<std::pair<unsigned, int64_t>, 4> byAxis;
  bool isInside = true;
  for (const auto [number, result] : llvm::enumerate(op.getPermutationMap().getResults())) {
    if (const auto axis = mlir::dyn_cast<mlir::AffineDimExpr>(result)) {
      const int64_t index = place[axis.getPosition()] += position[number];
      isInside &= op.isDimInBounds(number) || index < memory.sizes[axis.getPosition()];
      byAxis.emplace_back(axis.getPosition(), position[number]);
    }
  }
  // A mask has the order of the memory's dimensions.
  llvm::sort(byAxis);
  for (const mlir::Value mask : {mlir::Value(op.getMask()), maskAround(op)})
    isInside &= isOn(machine, mask, llvm::to_vector<4>(llvm::make_second_range(byAxis)));
  return isInside ? std::optional(place) : std::nullopt;
}

Value executeTransferRead(Machine& machine, vector::TransferReadOp op) {
  const Value& memory = machine[op.getBase()];
  return resultOf(machine, op, [&](IndexRef position) {
    const auto place = placeOfTransfer(machine, op, memory, position);
    return place ? machine.read(memory, *place) : machine[op.getPadding()].scalar;
  });
}

Values executeTransferWrite(Machine& machine, vector::TransferWriteOp op) {
  const bool isTensor = op->getNumResults() > 0;
  const Value memory = isTensor ? machine.copyOf(machine[op.getBase()]) : machine[op.getBase()];
  const Value& source = machine[op.getValueToStore()];
  machine.charge(source.count());
  forEachPosition(source.sizes, [&](IndexRef position) {
    if (const auto place = placeOfTransfer(machine, op, memory, position))
      machine.write(memory, *place, source.at(position));
  });
  return isTensor ? Values{memory} : Values();
}

/// Returns the place of a lane in memory. What lies out of bounds is up to the target.
Indices placeOfLane(Machine& machine, mlir::Value base, const Indices& start, IndexRef distance) {
  Indices place = shifted(start, distance);
  if (distance.size() > place.size() || !machine[base].contains(place))
    machine.lacks("out of bounds");
  return place;
}

/// Returns how far a lane is from the start, or nothing if it is masked off. `packed` counts the
/// lanes so far that are on.
template <class Op>
std::optional<Indices> distanceOf(Machine& machine, Op op, IndexRef lane, int64_t& packed) {
  if constexpr (requires { op.getMask(); })
    if (!isOn(machine, op.getMask(), lane))
      return std::nullopt;
  if constexpr (llvm::is_one_of<Op, vector::GatherOp, vector::ScatterOp>::value)
    return Indices{Scalar{machine.decisive(machine[op.getIndices()].at(lane))}.asSigned(
        elementTypeIn(op.getIndices()))};
  return llvm::is_one_of<Op, vector::ExpandLoadOp, vector::CompressStoreOp>::value
             ? Indices{packed++}
             : Indices(lane);
}

template <class Op>
std::pair<mlir::Value, Indices> startOf(Machine& machine, Op op) {
  if constexpr (requires { op.getMapOperands(); })
    return {op.getMemRef(),
            machine.evaluate(op.getAffineMap(), machine.indices(op.getMapOperands()))};
  else if constexpr (requires { op.getOffsets(); })
    return {op.getBase(), machine.indices(op.getOffsets())};
  else
    return {op.getBase(), machine.indices(op.getIndices())};
}

template <class Op>
Value executeLaneLoad(Machine& machine, Op op) {
  const auto [base, start] = startOf(machine, op);
  int64_t packed = 0;
  return resultOf(machine, op, [&](IndexRef lane) {
    const std::optional<Indices> distance = distanceOf(machine, op, lane, packed);
    // The last operand of a masked load has the values for the lanes that are off.
    return distance ? machine.read(machine[base], placeOfLane(machine, base, start, *distance))
                    : machine[op->getOperands().back()].at(lane);
  });
}

template <class Op>
Values executeLaneStore(Machine& machine, Op op) {
  const auto [base, start] = startOf(machine, op);
  const bool isTensor = op->getNumResults() > 0;
  const Value memory = isTensor ? machine.copyOf(machine[base]) : machine[base];
  const Value& source = machine[op.getValueToStore()];
  int64_t packed = 0;
  machine.charge(source.count());
  forEachPosition(source.sizes, [&](IndexRef lane) {
    if (const std::optional<Indices> distance = distanceOf(machine, op, lane, packed))
      machine.write(memory, placeOfLane(machine, base, start, *distance), source.at(lane));
  });
  return isTensor ? Values{memory} : Values();
}

} // namespace

void addVectorMemoryOps(Handlers& handlers) {
  handlers.addEach(executeTransferRead, executeTransferWrite, executeLaneLoad<vector::LoadOp>,
                   executeLaneLoad<vector::MaskedLoadOp>, executeLaneLoad<vector::ExpandLoadOp>,
                   executeLaneLoad<vector::GatherOp>,
                   executeLaneLoad<mlir::affine::AffineVectorLoadOp>,
                   executeLaneStore<vector::StoreOp>, executeLaneStore<vector::MaskedStoreOp>,
                   executeLaneStore<vector::CompressStoreOp>, executeLaneStore<vector::ScatterOp>,
                   executeLaneStore<mlir::affine::AffineVectorStoreOp>);
}

} // namespace passlens::interpreter
