// The ops of tensor and bufferization.

#include "core/engine/execute/interpreter/machine.h"
#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/execute/interpreter/slices.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace passlens::interpreter {
namespace {

namespace bufferization = mlir::bufferization;
namespace tensor = mlir::tensor;

Scalar generated(Machine& machine, mlir::Region& body, IndexRef position) {
  return machine.run(body, llvm::map_to_vector<4>(position, numberOf))[0].scalar;
}

Value executePad(Machine& machine, tensor::PadOp op) {
  const Value source = machine[op.getSource()];
  const Indices low = machine.indices(op.getMixedLowPad());
  Indices sizes = machine.indices(op.getMixedHighPad());
  for (auto [size, before, own] : llvm::zip_equal(sizes, low, source.sizes)) {
    if (size < 0 || before < 0)
      machine.lacks("with negative padding");
    size += before + own;
  }
  return machine.make(sizes, [&](IndexRef position) {
    Indices inSource(position);
    for (auto [index, before] : llvm::zip_equal(inSource, low))
      index -= before;
    return source.contains(inSource) ? source.at(inSource)
                                     : generated(machine, op.getRegion(), position);
  });
}

Value executeConcat(Machine& machine, tensor::ConcatOp op) {
  const Values parts = machine[op.getInputs()];
  const auto axis = op.getDim();
  Indices sizes = parts[0].sizes;
  for (const Value& part : llvm::drop_begin(parts))
    sizes[axis] += part.sizes[axis];
  Value whole = machine.make(sizes);
  Value place = whole;
  for (const Value& part : parts) {
    place.sizes[axis] = part.sizes[axis];
    machine.copy(part, place);
    place.offset += part.sizes[axis] * whole.strides[axis];
  }
  return whole;
}

Value executeReshape(Machine& machine, tensor::ReshapeOp op) {
  const CapturedValue shape = machine.capture(machine[op.getShape()], elementTypeIn(op.getShape()));
  if (!shape.definedness.isEmpty())
    machine.undefined("has an undefined shape");
  const Integers sizes = shape.tensor.integers();
  return reshaped(machine, machine[op.getSource()], Indices(sizes.begin(), sizes.end()));
}

Value executeInsert(Machine& machine, tensor::InsertOp op) {
  Value result = machine.copyOf(machine[op.getDest()]);
  machine.write(result, machine.indices(op.getIndices()), machine[op.getScalar()].scalar);
  return result;
}

Value executeInsertSlice(Machine& machine, tensor::InsertSliceOp op) {
  Value result = machine.copyOf(machine[op.getDest()]);
  machine.copy(machine[op.getSource()], checkedSliceOf(machine, result, op));
  return result;
}

Value executeFromElements(Machine& machine, tensor::FromElementsOp op) {
  auto element = op.getElements().begin();
  return machine.make(op.getType().getShape(),
                      [&](IndexRef) { return machine[*element++].scalar; });
}

Values executeMaterialize(Machine& machine, bufferization::MaterializeInDestinationOp op) {
  if (op->getNumResults() > 0)
    return {machine[op.getSource()]};
  machine.copy(machine[op.getSource()], machine[op.getDest()]);
  return {};
}

Value executeToTensor(Machine& machine, bufferization::ToTensorOp op) {
  // Whether later ops write to the buffer is then up to bufferization.
  if (op.getWritable())
    machine.lacks("that is writable");
  return machine.copyOf(machine[op.getBuffer()]);
}

/// Frees each buffer that is owned and not retained, and hands on the ownership of the others.
Values executeOwnedDealloc(Machine& machine, bufferization::DeallocOp op) {
  llvm::SetVector<Storage*> owned;
  for (const auto [memref, condition] : llvm::zip_equal(op.getMemrefs(), op.getConditions()))
    if (machine.index(condition) != 0)
      owned.insert(machine[memref].storage.get());
  Values results;
  for (const mlir::Value retained : op.getRetained())
    results.push_back({{owned.contains(machine[retained].storage.get())}});
  for (const mlir::Value retained : op.getRetained())
    owned.remove(machine[retained].storage.get());
  for (Storage* storage : owned)
    release(machine, *storage);
  return results;
}

Value executeClone(Machine& machine, bufferization::CloneOp op) {
  Value clone = machine.copyOf(machine[op.getInput()]);
  clone.storage->kind = Storage::Kind::Heap;
  return clone;
}

} // namespace

void addTensorOps(Handlers& handlers) {
  handlers.addEach(
      executePad, executeConcat, executeReshape, executeInsert, executeInsertSlice,
      executeFromElements,
      [](Machine& machine, tensor::EmptyOp op) {
        return machine.make(machine.sizesOf(op.getType(), op.getDynamicSizes()));
      },
      [](Machine& machine, tensor::SplatOp op) {
        return machine.make(machine.sizesOf(op.getType(), op.getDynamicSizes()),
                            machine[op.getInput()].scalar);
      },
      [](Machine& machine, tensor::GenerateOp op) {
        return machine.make(
            machine.sizesOf(op.getType(), op.getDynamicExtents()),
            [&](IndexRef position) { return generated(machine, op.getBody(), position); });
      },
      [](Machine& machine, tensor::ExtractOp op) {
        return Value{machine.read(machine[op.getTensor()], machine.indices(op.getIndices()))};
      },
      [](Machine& machine, tensor::ExtractSliceOp op) {
        return checkedSliceOf(machine, machine[op.getSource()], op);
      },
      [](Machine& machine, tensor::CastOp op) {
        return checkedCast(machine, machine[op.getSource()], op.getType());
      },
      [](Machine& machine, tensor::DimOp op) {
        return dimensionOf(machine, op.getSource(), op.getIndex());
      },
      [](Machine& machine, tensor::RankOp op) {
        return numberOf(std::ssize(machine[op.getTensor()].sizes));
      },
      [](Machine& machine, tensor::ExpandShapeOp op) {
        return reshaped(machine, machine[op.getSrc()], machine.indices(op.getMixedOutputShape()));
      },
      [](Machine& machine, tensor::CollapseShapeOp op) {
        return reshaped(machine, machine[op.getSrc()], collapsedSizesOf(machine[op.getSrc()], op));
      });
  handlers.addEach(
      executeMaterialize, executeToTensor, executeClone, executeOwnedDealloc,
      [](Machine&, bufferization::DeallocTensorOp) {},
      [](Machine& machine, bufferization::ToBufferOp op) {
        return machine.copyOf(machine[op.getTensor()]);
      },
      [](Machine& machine, bufferization::AllocTensorOp op) {
        return op.getCopy() ? machine[op.getCopy()]
                            : machine.make(machine.sizesOf(op.getType(), op.getDynamicSizes()));
      });
}

} // namespace passlens::interpreter
