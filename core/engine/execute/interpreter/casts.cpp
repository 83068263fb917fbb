// Halfway through a lowering, casts join the builtin types to those of the llvm dialect.

#include "core/engine/execute/interpreter/complex_ops.h"
#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens::interpreter {
namespace {

std::vector<Scalar> descriptorOf(Machine& machine, const Value& memref, mlir::Type type) {
  const Scalar address = addressOf(machine, memref.storage, elementTypeIn(type).bytes());
  std::vector<Scalar> fields{address, address, numberOf(memref.offset).scalar};
  for (const int64_t number : llvm::concat<const int64_t>(memref.sizes, memref.strides))
    fields.push_back(numberOf(number).scalar);
  if (mlir::isa<mlir::MemRefType>(type))
    return fields;
  Value stored = machine.make(std::ssize(fields));
  stored.storage->cells = fields;
  return {Scalar{memref.sizes.size()}, addressOf(machine, stored.storage, sizeof(int64_t))};
}

bool isPlainMemref(mlir::Type type) {
  return mlir::isa<mlir::BaseMemRefType>(type) && elementTypeOf(type);
}

/// Returns the numbers of a value as they are after lowering, or nothing if they are not known.
std::vector<Scalar> loweredLeavesOf(Machine& machine, const Value& value, mlir::Type from,
                                    mlir::Type to) {
  if (mlir::isa<mlir::ComplexType>(from))
    return {partsOf(machine, value.scalar)[0], partsOf(machine, value.scalar)[1]};
  if (!isPlainMemref(from))
    return mlir::isa<mlir::TensorType, mlir::BaseMemRefType, mlir::FunctionType>(from)
               ? std::vector<Scalar>()
               : leavesOf(value);
  std::vector<Scalar> fields = descriptorOf(machine, value, from);
  // A bare pointer stands for a memref of a static shape.
  if (mlir::isa<mlir::LLVM::LLVMPointerType>(to))
    fields.resize(value.offset == 0 && mlir::isa<mlir::MemRefType>(from) ? 1 : 0);
  return fields;
}

Values executeUnrealizedCast(Machine& machine, mlir::UnrealizedConversionCastOp op) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1)
    machine.lacks("of several values");
  return {castValue(machine, machine[op.getOperand(0)], op.getOperand(0).getType(), op.getType(0))};
}

} // namespace

Value memrefOfDescriptor(Machine& machine, llvm::ArrayRef<Scalar> fields, int cellBytes) {
  const auto numbersOf = [&](llvm::ArrayRef<Scalar> part) {
    return llvm::map_to_vector<4>(
        part, [&](Scalar field) { return static_cast<int64_t>(machine.decisive(field)); });
  };
  if (!std::ranges::all_of(fields.drop_front(), &Scalar::isDefined) || fields[1].bits == 0)
    machine.lacks("of a descriptor with undefined fields");
  const size_t rank = (fields.size() - 3) / 2;
  Value memref = cellsAt(machine, fields[1], cellBytes);
  if (memref.offset != 0)
    machine.lacks("of a descriptor that points into the middle of a buffer");
  return {{},
          memref.storage,
          numbersOf(fields[2])[0],
          numbersOf(fields.slice(3, rank)),
          numbersOf(fields.take_back(rank))};
}

Value memrefOfUnranked(Machine& machine, llvm::ArrayRef<Scalar> fields, int cellBytes) {
  const auto rank = static_cast<int64_t>(machine.decisive(fields[0]));
  const Value descriptor =
      machine.copyOf(cellsAt(machine, fields[1], sizeof(int64_t), 3 + (2 * rank)));
  return memrefOfDescriptor(machine, descriptor.storage->cells, cellBytes);
}

Value castValue(Machine& machine, const Value& value, mlir::Type from, mlir::Type to) {
  if (signless(from) == signless(to))
    return value;
  const std::vector<Scalar> leaves = loweredLeavesOf(machine, value, from, to);
  const auto count = static_cast<int64_t>(leaves.size());
  const int cellBytes = elementTypeIn(to).bytes();
  if (const auto memref = mlir::dyn_cast<mlir::MemRefType>(to);
      memref && isPlainMemref(to) && !isPlainMemref(from)) {
    if (count == 3 + (2 * memref.getRank()))
      return memrefOfDescriptor(machine, leaves, cellBytes);
    if (count == 1 && memref.hasStaticShape() && memref.getLayout().isIdentity()) {
      const Value cells = cellsAt(machine, leaves[0], cellBytes);
      return {{},
              cells.storage,
              cells.offset,
              Indices(memref.getShape()),
              rowMajorStrides(memref.getShape())};
    }
  }
  if (mlir::isa<mlir::UnrankedMemRefType>(to) && isPlainMemref(to) && count == 2)
    return memrefOfUnranked(machine, leaves, cellBytes);
  if (mlir::isa<mlir::ComplexType>(to) && count == 2)
    return {complexOf(machine, {leaves[0], leaves[1]})};
  const bool changesWidth = elementTypeOf(from) && elementTypeOf(to) && !isPlainMemref(from) &&
                            elementTypeIn(from).bits != elementTypeIn(to).bits;
  if (mlir::isa<mlir::TensorType, mlir::BaseMemRefType, mlir::ComplexType, mlir::FunctionType>(
          to) ||
      changesWidth || count != leafCountOf(to))
    machine.lacks("from " + printed(from) + " to " + printed(to));
  auto next = leaves.begin();
  return valueOfLeaves(machine, to, [&] { return *next++; });
}

void addCasts(Handlers& handlers) {
  handlers.add(executeUnrealizedCast);
}

} // namespace passlens::interpreter
