// The ops of the llvm dialect that the other dialects lower to, except those that are formulas.

#include "core/engine/execute/interpreter/formulas.h"
#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/ir/tensors.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/IR/TypeUtilities.h>

namespace passlens::interpreter {
namespace {

namespace LLVM = mlir::LLVM;

Value filledWith(Machine& machine, mlir::Type type, Scalar filler) {
  return valueOfLeaves(machine, type, [&] { return filler; });
}

Value llvmConstantOf(Machine& machine, mlir::Attribute attribute, mlir::Type type) {
  std::vector<Scalar> leaves;
  if (const auto text = mlir::dyn_cast<mlir::StringAttr>(attribute)) {
    for (const unsigned char letter : text.getValue())
      leaves.push_back({letter});
  } else if (const auto parts = mlir::dyn_cast<mlir::ArrayAttr>(attribute);
             parts && llvm::all_of(parts, llvm::IsaPred<mlir::FloatAttr>)) {
    for (const auto part : parts.getAsRange<mlir::FloatAttr>())
      leaves.push_back(machine.constantOf(part, part.getType()).scalar);
  } else if (const auto typed = mlir::dyn_cast<mlir::TypedAttr>(attribute);
             typed && elementTypeOf(typed.getType())) {
    // An integer takes the width of the result, whatever the type of the attribute.
    const auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute);
    leaves =
        integer
            ? std::vector{Scalar::ofInteger(elementTypeIn(type), integer.getValue().getSExtValue())}
            : leavesOf(machine.constantOf(attribute, typed.getType()));
  }
  if (std::ssize(leaves) != leafCountOf(type))
    machine.lacks("of this constant");
  auto next = leaves.begin();
  return valueOfLeaves(machine, type, [&] { return *next++; });
}

/// Returns how many numbers of an aggregate come before a member.
int64_t firstLeafOf(mlir::Type type, IndexRef position) {
  int64_t first = 0;
  for (const int64_t index : position) {
    if (const auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type)) {
      type = array.getElementType();
      first += index * leafCountOf(type);
      continue;
    }
    const auto fields = mlir::cast<LLVM::LLVMStructType>(type).getBody();
    for (const mlir::Type field : fields.take_front(index))
      first += leafCountOf(field);
    type = fields[index];
  }
  return first;
}

Value executeExtractValue(Machine& machine, LLVM::ExtractValueOp op) {
  const Value& whole = machine[op.getContainer()];
  int64_t next = firstLeafOf(op.getContainer().getType(), op.getPosition());
  return valueOfLeaves(machine, op.getType(), [&] { return whole.at(next++); });
}

Value executeInsertValue(Machine& machine, LLVM::InsertValueOp op) {
  Value whole = machine.copyOf(machine[op.getContainer()]);
  llvm::copy(leavesOf(machine[op.getValue()]),
             whole.storage->cells.begin() + firstLeafOf(op.getType(), op.getPosition()));
  return whole;
}

Value executeGep(Machine& machine, LLVM::GEPOp op) {
  Values operands = machine[op->getOperands()];
  return mapElements(machine, operands, [&](IndexRef position) {
    Scalar address = operands[0].at(position);
    mlir::Type type = op.getElemType();
    for (const auto [number, index] : llvm::enumerate(op.getIndices())) {
      const auto dynamic = llvm::dyn_cast<mlir::Value>(index);
      const Scalar own = dynamic ? machine[dynamic].at(position) : Scalar();
      if (!own.isDefined() || !address.isDefined())
        return own.isDefined() ? address : own;
      const int64_t count = dynamic ? Scalar{machine.decisive(own)}.asSigned(elementTypeIn(dynamic))
                                    : llvm::cast<mlir::IntegerAttr>(index).getInt();
      if (const auto record = mlir::dyn_cast<LLVM::LLVMStructType>(type); record && number > 0) {
        address.bits += offsetOfField(record, count);
        type = record.getBody()[count];
        continue;
      }
      if (number > 0)
        type = mlir::isa<mlir::VectorType>(type)
                   ? mlir::getElementTypeOrSelf(type)
                   : mlir::cast<LLVM::LLVMArrayType>(type).getElementType();
      address.bits += static_cast<uint64_t>(count) * bytesOf(type);
    }
    return address;
  });
}

template <class Op>
void executeMemoryCopy(Machine& machine, Op op) {
  const int64_t bytes = machine.index(op.getLen());
  if (bytes == 0)
    return;
  const Scalar from = machine[op.getSrc()].scalar;
  const Scalar to = machine[op.getDst()].scalar;
  const int cellBytes =
      std::max(storageAt(machine, from)->cellBytes, storageAt(machine, to)->cellBytes);
  // Neither side has been written.
  if (cellBytes == 0)
    return;
  if (bytes % cellBytes != 0)
    machine.lacks("of a part of an element");
  machine.copy(machine.copyOf(cellsAt(machine, from, cellBytes, bytes / cellBytes)),
               cellsAt(machine, to, cellBytes, bytes / cellBytes));
}

Value executeExtractElement(Machine& machine, LLVM::ExtractElementOp op) {
  const Value& vector = machine[op.getVector()];
  const int64_t index = machine.index(op.getPosition());
  return {vector.contains(index) ? vector.at(index) : poison};
}

Value executeInsertElement(Machine& machine, LLVM::InsertElementOp op) {
  const Value& vector = machine[op.getVector()];
  const int64_t index = machine.index(op.getPosition());
  return machine.make(vector.sizes, [&](IndexRef lane) {
    return !vector.contains(index) ? poison
           : lane[0] == index      ? machine[op.getValue()].scalar
                                   : vector.at(lane);
  });
}

Value executeShuffleVector(Machine& machine, LLVM::ShuffleVectorOp op) {
  const Values sources = machine[op->getOperands()];
  const int64_t width = sources[0].sizes[0];
  return machine.make(std::ssize(op.getMask()), [&](IndexRef lane) {
    const int64_t chosen = op.getMask()[lane[0]];
    return chosen < 0 ? poison : sources[chosen / width].at(chosen % width);
  });
}

/// Returns the cell of a lane, if its mask is set. The pointer is one for all, or one for each. In
/// packed memory, a lane that is off takes no room.
std::optional<Value> cellOfLane(Machine& machine, mlir::Value pointer, mlir::Value mask,
                                mlir::Value data, IndexRef lane, bool isPacked) {
  if (machine.decisive(machine[mask].at(lane)) == 0)
    return std::nullopt;
  const ElementType type = elementTypeIn(data);
  if (!type.fillsItsBytes())
    machine.lacks("of packed elements");
  Scalar address = machine[pointer].at(lane);
  int64_t distance = lane[0];
  for (int64_t earlier = 0; isPacked && earlier < lane[0]; ++earlier)
    distance -= machine.decisive(machine[mask].at(earlier)) == 0 ? 1 : 0;
  address.bits += machine[pointer].storage ? 0 : distance * type.bytes();
  return cellsAt(machine, address, type.bytes());
}

Values executeMaskedLoad(Machine& machine, mlir::Operation* op) {
  return {machine.make(machine[op->getOperand(1)].sizes, [&](IndexRef lane) {
    const auto cell = cellOfLane(machine, op->getOperand(0), op->getOperand(1), op->getResult(0),
                                 lane, mlir::isa<mlir::LLVM::masked_expandload>(op));
    return cell                       ? machine.read(*cell, int64_t{0})
           : op->getNumOperands() > 2 ? machine[op->getOperand(2)].at(lane)
                                      : poison;
  })};
}

Values executeMaskedStore(Machine& machine, mlir::Operation* op) {
  const Value& data = machine[op->getOperand(0)];
  forEachPosition(data.sizes, [&](IndexRef lane) {
    if (const auto cell =
            cellOfLane(machine, op->getOperand(1), op->getOperand(2), op->getOperand(0), lane,
                       mlir::isa<mlir::LLVM::masked_compressstore>(op)))
      machine.write(*cell, int64_t{0}, data.at(lane));
  });
  return {};
}

Values executeVectorReduce(const char* formula, Machine& machine, mlir::Operation* op) {
  const llvm::SaveAndRestore reducing(machine.isReducing, true);
  std::optional<Scalar> sum;
  for (const Value& operand : machine[op->getOperands()])
    for (const Scalar term : leavesOf(operand))
      sum = sum ? applyFormula(machine, formula, elementTypeIn(op->getResult(0)), {*sum, term})
                : term;
  return {Value{*sum}};
}

Value executeAddWithOverflow(Machine& machine, LLVM::UAddWithOverflowOp op) {
  const Values operands = machine[op->getOperands()];
  if (operands[0].storage)
    machine.lacks("on vectors");
  const Scalar sum = applyFormula(machine, "arith.addi", elementTypeIn(op->getOperand(0)),
                                  {operands[0].scalar, operands[1].scalar});
  return machine.make(2, [&](IndexRef field) {
    return field[0] == 0 || !sum.isDefined() ? sum : Scalar{sum.bits < operands[0].scalar.bits};
  });
}

Value executeIsFpClass(Machine& machine, LLVM::IsFPClass op) {
  const ElementType type = elementTypeIn(op.getIn());
  const Values operands{machine[op.getIn()]};
  return mapElements(machine, operands, [&](IndexRef lane) {
    const Scalar element = operands[0].at(lane);
    const double size = std::abs(element.asReal(type));
    // The classes are in the order of the number line, after two for NaNs.
    const int fromZero = size == 0                   ? 0
                         : size < type.leastNormal() ? 1
                         : std::isfinite(size)       ? 2
                                                     : 3;
    const int kind = std::isnan(size)                     ? 1
                     : std::signbit(element.asReal(type)) ? 5 - fromZero
                                                          : 6 + fromZero;
    return element.isDefined() ? Scalar{op.getBit() >> kind & 1} : element;
  });
}

Value executeAddressOf(Machine& machine, LLVM::AddressOfOp op) {
  const auto global =
      machine.symbols.lookupNearestSymbolFrom<LLVM::GlobalOp>(op, op.getGlobalNameAttr());
  if (!global)
    machine.lacks("of a function");
  return {addressOfGlobal(machine, global)};
}

void addLlvmVectorOps(Handlers& handlers) {
  handlers.addEach(executeExtractElement, executeInsertElement, executeShuffleVector);
  for (const char* name :
       {"llvm.intr.masked.load", "llvm.intr.masked.gather", "llvm.intr.masked.expandload"})
    handlers.byName[name] = executeMaskedLoad;
  for (const char* name :
       {"llvm.intr.masked.store", "llvm.intr.masked.scatter", "llvm.intr.masked.compressstore"})
    handlers.byName[name] = executeMaskedStore;
  for (const auto& [name, formula] : {std::pair("add", "llvm.add"),
                                      {"mul", "llvm.mul"},
                                      {"and", "llvm.and"},
                                      {"or", "llvm.or"},
                                      {"xor", "llvm.xor"},
                                      {"fadd", "llvm.fadd"},
                                      {"fmul", "llvm.fmul"},
                                      {"smax", "llvm.intr.smax"},
                                      {"smin", "llvm.intr.smin"},
                                      {"umax", "llvm.intr.umax"},
                                      {"umin", "llvm.intr.umin"},
                                      {"fmax", "llvm.intr.maxnum"},
                                      {"fmin", "llvm.intr.minnum"},
                                      {"fmaximum", "llvm.intr.maximum"},
                                      {"fminimum", "llvm.intr.minimum"}})
    handlers.byName[std::string("llvm.intr.vector.reduce.") + name] =
        std::bind_front(executeVectorReduce, formula);
}

} // namespace

Scalar addressOfGlobal(Machine& machine, LLVM::GlobalOp global) {
  if (const auto known = machine.globals.find(global); known != machine.globals.end())
    return known->second.scalar;
  if (!global.getValueOrNull() && !global.getInitializerBlock())
    throw GiveUp{"the interpreter lacks globals that are external"};
  const Scalar address = allocateRaw(machine, bytesOf(global.getType()), Storage::Kind::Value);
  machine.globals[global] = {address};
  storeRaw(machine, address, global.getType(),
           global.getValueOrNull()
               ? llvmConstantOf(machine, global.getValueOrNull(), global.getType())
               : machine.run(global.getInitializerRegion())[0]);
  if (global.getConstant())
    storageAt(machine, address)->kind = Storage::Kind::Constant;
  return address;
}

void addLlvmOps(Handlers& handlers) {
  addLlvmVectorOps(handlers);
  handlers.addEach(
      executeExtractValue, executeInsertValue, executeGep, executeMemoryCopy<LLVM::MemcpyOp>,
      executeMemoryCopy<LLVM::MemmoveOp>, executeAddWithOverflow, executeIsFpClass,
      executeAddressOf,
      [](Machine& machine, LLVM::ConstantOp op) {
        return llvmConstantOf(machine, op.getValue(), op.getType());
      },
      [](Machine& machine, LLVM::UndefOp op) {
        return filledWith(machine, op.getType(), unwritten);
      },
      [](Machine& machine, LLVM::PoisonOp op) { return filledWith(machine, op.getType(), poison); },
      [](Machine& machine, LLVM::ZeroOp op) { return filledWith(machine, op.getType(), {}); },
      [](Machine& machine, LLVM::CallOp op) {
        return executeCall(machine, op, op.getCalleeAttr(), op->getOperands());
      },
      [](Machine& machine, LLVM::LoadOp op) {
        return loadRaw(machine, machine[op.getAddr()].scalar, op.getType());
      },
      [](Machine& machine, LLVM::StoreOp op) {
        storeRaw(machine, machine[op.getAddr()].scalar, op.getValue().getType(),
                 machine[op.getValue()]);
      },
      [](Machine& machine, LLVM::AllocaOp op) {
        return Value{allocateRaw(machine,
                                 std::min(machine.index(op.getArraySize()), 4 * mostWork) *
                                     bytesOf(op.getElemType()),
                                 Storage::Kind::Value)};
      },
      [](Machine& machine, LLVM::AssumeOp op) {
        if (machine.index(op.getCond()) == 0)
          machine.undefined("assumes what is false");
      },
      [](Machine& machine, LLVM::Trap) { machine.undefined("traps"); },
      [](Machine&, LLVM::StackSaveOp) { return Value(); }, [](Machine&, LLVM::StackRestoreOp) {});
}

} // namespace passlens::interpreter
