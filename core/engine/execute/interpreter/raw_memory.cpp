#include "core/engine/execute/interpreter/raw_memory.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/IR/TypeUtilities.h>

namespace passlens::interpreter {
namespace {

namespace LLVM = mlir::LLVM;

constexpr int addressBits = 40;

int64_t alignmentOf(mlir::Type type) {
  if (const auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type))
    return alignmentOf(array.getElementType());
  const auto record = mlir::dyn_cast<LLVM::LLVMStructType>(type);
  if (!record)
    return bytesOf(type);
  int64_t most = 1;
  for (const mlir::Type field : record.getBody())
    most = record.isPacked() ? 1 : std::max(most, alignmentOf(field));
  return most;
}

void forEachLeaf(Machine& machine, mlir::Type type, uint64_t address,
                 llvm::function_ref<void(const ElementType&, const Value&)> visit) {
  if (const auto record = mlir::dyn_cast<LLVM::LLVMStructType>(type)) {
    for (const auto [number, field] : llvm::enumerate(record.getBody()))
      forEachLeaf(machine, field, address + offsetOfField(record, number), visit);
  } else if (const auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type)) {
    for (uint64_t index = 0; index < array.getNumElements(); ++index)
      forEachLeaf(machine, array.getElementType(),
                  address + (index * bytesOf(array.getElementType())), visit);
  } else {
    const ElementType element = elementTypeIn(type);
    if (mlir::isa<mlir::VectorType>(type) && !element.fillsItsBytes())
      machine.lacks("of packed elements");
    const int64_t count = leafCountOf(type);
    machine.charge(count);
    visit(element, cellsAt(machine, {address}, element.bytes(), count));
  }
}

} // namespace

Scalar addressOf(Machine& machine, const std::shared_ptr<Storage>& storage, int cellBytes) {
  if (storage->address == 0) {
    machine.addressed.push_back(storage);
    storage->address = machine.addressed.size() << addressBits;
    storage->cellBytes = cellBytes;
  }
  return {storage->address};
}

Scalar allocateRaw(Machine& machine, int64_t bytes, Storage::Kind kind) {
  if (bytes < 0)
    machine.undefined("has the negative size " + QString::number(bytes));
  machine.charge(4 + (bytes / 4));
  return addressOf(machine, std::make_shared<Storage>(Storage{.kind = kind, .rawBytes = bytes}), 0);
}

std::shared_ptr<Storage> storageAt(Machine& machine, Scalar address) {
  const uint64_t number =
      (machine.decisive(address) + (uint64_t{1} << (addressBits - 1))) >> addressBits;
  if (number == 0 || number > machine.addressed.size())
    machine.undefined(address.bits == 0 ? "uses a null pointer"
                                        : "uses an address that points to nothing");
  return machine.addressed[number - 1];
}

Value cellsAt(Machine& machine, Scalar address, int cellBytes, int64_t count) {
  const std::shared_ptr<Storage> storage = storageAt(machine, address);
  if (storage->cellBytes == 0 && storage->kind != Storage::Kind::Freed)
    storage->cells.resize(storage->rawBytes / cellBytes, unwritten);
  storage->cellBytes = storage->cellBytes == 0 ? cellBytes : storage->cellBytes;
  const auto distance = static_cast<int64_t>(address.bits - storage->address);
  if (storage->cellBytes != cellBytes || distance % cellBytes != 0)
    machine.lacks("on memory that holds elements of another size");
  return {{}, storage, distance / cellBytes, {count}, {1}};
}

void release(Machine& machine, Storage& storage) {
  if (storage.kind != Storage::Kind::Heap)
    machine.undefined(storage.kind == Storage::Kind::Freed
                          ? "frees memory a second time"
                          : "frees memory that was not allocated on the heap");
  storage.cells = std::vector<Scalar>();
  storage.kind = Storage::Kind::Freed;
}

int64_t offsetOfField(LLVM::LLVMStructType type, size_t field) {
  int64_t offset = 0;
  for (const auto [number, own] : llvm::enumerate(type.getBody())) {
    offset =
        type.isPacked() ? offset : static_cast<int64_t>(llvm::alignTo(offset, alignmentOf(own)));
    if (number == field)
      break;
    offset += bytesOf(own);
  }
  return offset;
}

int64_t bytesOf(mlir::Type type) {
  if (const auto record = mlir::dyn_cast<LLVM::LLVMStructType>(type))
    return static_cast<int64_t>(
        llvm::alignTo(offsetOfField(record, record.getBody().size()), alignmentOf(type)));
  if (const auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type))
    return static_cast<int64_t>(array.getNumElements()) * bytesOf(array.getElementType());
  if (!mlir::isa<LLVM::LLVMPointerType>(mlir::getElementTypeOrSelf(type)) && !elementTypeOf(type))
    throw GiveUp{"the interpreter lacks memory that holds " + printed(type)};
  return static_cast<int64_t>(llvm::PowerOf2Ceil(leafCountOf(type) * elementTypeIn(type).bytes()));
}

int64_t leafCountOf(mlir::Type type) {
  if (const auto record = mlir::dyn_cast<LLVM::LLVMStructType>(type))
    return llvm::sum_of(llvm::map_range(record.getBody(), leafCountOf), int64_t{0});
  if (const auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type))
    return static_cast<int64_t>(array.getNumElements()) * leafCountOf(array.getElementType());
  const auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

Value valueOfLeaves(Machine& machine, mlir::Type type, llvm::function_ref<Scalar()> next) {
  if (const auto vector = mlir::dyn_cast<mlir::VectorType>(type))
    return machine.make(vector.getShape(), [&](IndexRef) { return next(); });
  if (mlir::isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type))
    return machine.make(leafCountOf(type), [&](IndexRef) { return next(); });
  return {next()};
}

std::vector<Scalar> leavesOf(const Value& value) {
  std::vector<Scalar> leaves;
  forEachPosition(value.sizes, [&](IndexRef position) { leaves.push_back(value.at(position)); });
  return leaves;
}

Value loadRaw(Machine& machine, Scalar address, mlir::Type type) {
  llvm::SmallVector<Scalar, 8> leaves;
  forEachLeaf(machine, type, machine.decisive(address),
              [&](const ElementType& element, const Value& cells) {
                for (int64_t index = 0; index < cells.sizes[0]; ++index) {
                  Scalar& leaf = leaves.emplace_back(machine.read(cells, index));
                  leaf.bits =
                      leaf.isDefined() ? Scalar::ofInteger(element, leaf.bits).bits : leaf.bits;
                }
              });
  const Scalar* next = leaves.begin();
  return valueOfLeaves(machine, type, [&] { return *next++; });
}

void storeRaw(Machine& machine, Scalar address, mlir::Type type, const Value& value) {
  const std::vector<Scalar> leaves = leavesOf(value);
  auto next = leaves.begin();
  forEachLeaf(machine, type, machine.decisive(address),
              [&](const ElementType&, const Value& cells) {
                for (int64_t index = 0; index < cells.sizes[0]; ++index)
                  machine.write(cells, index, *next++);
              });
}

} // namespace passlens::interpreter
