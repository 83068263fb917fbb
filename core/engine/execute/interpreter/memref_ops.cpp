#include "core/engine/execute/interpreter/memref_ops.h"

#include "core/engine/execute/interpreter/formulas.h"
#include "core/engine/execute/interpreter/machine.h"
#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/execute/interpreter/slices.h"
#include "core/engine/execute/strided_layout.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>

namespace passlens::interpreter {
namespace {

namespace memref = mlir::memref;

template <class Op>
Value executeAlloc(Machine& machine, Op op) {
  if (!op.getSymbolOperands().empty())
    machine.lacks("with a dynamic layout");
  Value buffer =
      allocate(machine, op.getType(), machine.sizesOf(op.getType(), op.getDynamicSizes()));
  buffer.storage->kind =
      std::is_same_v<Op, memref::AllocOp> ? Storage::Kind::Heap : Storage::Kind::Value;
  return buffer;
}

/// Returns the vector that is one element of a memref of vectors.
Value vectorAt(Machine& machine, const Value& buffer, const Indices& position) {
  Indices first = position;
  first.resize(buffer.sizes.size());
  machine.read(buffer, first);
  const size_t rank = buffer.sizes.size() - position.size();
  return {{},
          buffer.storage,
          buffer.offsetOf(first),
          Indices(IndexRef(buffer.sizes).take_back(rank)),
          Indices(IndexRef(buffer.strides).take_back(rank))};
}

Value executeLoad(Machine& machine, memref::LoadOp op) {
  const Value& buffer = machine[op.getMemref()];
  const Indices position = machine.indices(op.getIndices());
  return mlir::isa<mlir::VectorType>(op.getType())
             ? machine.copyOf(vectorAt(machine, buffer, position))
             : Value{machine.read(buffer, position)};
}

void executeStore(Machine& machine, memref::StoreOp op) {
  const Value& buffer = machine[op.getMemref()];
  const Value& value = machine[op.getValue()];
  const Indices position = machine.indices(op.getIndices());
  value.storage ? machine.copy(value, vectorAt(machine, buffer, position))
                : machine.write(buffer, position, value.scalar);
}

Value executeAtomicRmw(Machine& machine, memref::AtomicRMWOp op) {
  const Value& buffer = machine[op.getMemref()];
  const Indices position = machine.indices(op.getIndices());
  const ElementType type = elementTypeIn(op.getValue());
  const Scalar old = machine.read(buffer, position);
  const Scalar given = machine[op.getValue()].scalar;
  // Atomic updates may come in any order.
  const llvm::SaveAndRestore reducing(machine.isReducing, true);
  machine.write(buffer, position,
                op.getKind() == mlir::arith::AtomicRMWKind::assign
                    ? given
                    : applyFormula(machine, reductionOf(machine, op.getKind(), type).first, type,
                                   {old, given}));
  return {old};
}

Value executeMemrefReshape(Machine& machine, memref::ReshapeOp op) {
  Value view = machine[op.getSource()];
  const int64_t count = view.count();
  view.sizes.clear();
  for (const Scalar size : leavesOf(machine.copyOf(machine[op.getShape()])))
    view.sizes.push_back(Scalar{machine.decisive(size)}.asSigned(elementTypeIn(op.getShape())));
  view.strides = rowMajorStrides(view.sizes);
  if (view.count() != count)
    machine.undefined(QString("reshapes %1 elements to %2").arg(count).arg(textOf(view.sizes)));
  return view;
}

Value executeRealloc(Machine& machine, memref::ReallocOp op) {
  const Value& old = machine[op.getSource()];
  const int64_t size = op.getDynamicResultSize() ? machine.index(op.getDynamicResultSize())
                                                 : op.getType().getDimSize(0);
  Value buffer = machine.make(size, [&](IndexRef position) {
    return old.contains(position) ? machine.read(old, position) : unwritten;
  });
  buffer.storage->kind = Storage::Kind::Heap;
  release(machine, *old.storage);
  return buffer;
}

Value executeGetGlobal(Machine& machine, memref::GetGlobalOp op) {
  return globalOf(machine,
                  machine.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, op.getNameAttr()));
}

Value executeCast(Machine& machine, memref::CastOp op) {
  return checkedCast(machine, machine[op.getSource()], mlir::cast<mlir::ShapedType>(op.getType()));
}

Value executeReinterpretCast(Machine& machine, memref::ReinterpretCastOp op) {
  return {{},
          machine[op.getSource()].storage,
          machine.index(op.getMixedOffsets()[0]),
          machine.indices(op.getMixedSizes()),
          machine.indices(op.getMixedStrides())};
}

Values executeExtractMetadata(Machine& machine, memref::ExtractStridedMetadataOp op) {
  const Value& view = machine[op.getSource()];
  Values results{Value{{}, view.storage}, numberOf(view.offset)};
  for (const int64_t number : llvm::concat<const int64_t>(view.sizes, view.strides))
    results.push_back(numberOf(number));
  return results;
}

Value executeExpandShape(Machine& machine, memref::ExpandShapeOp op) {
  const Value& source = machine[op.getSrc()];
  Value view{{}, source.storage, source.offset, machine.indices(op.getMixedOutputShape())};
  view.strides.resize(view.sizes.size(), 1);
  for (auto [group, stride] : llvm::zip(op.getReassociationIndices(), source.strides))
    for (int64_t inner = stride; const int64_t axis : llvm::reverse(group))
      view.strides[axis] = std::exchange(inner, inner * view.sizes[axis]);
  if (view.count() != source.count())
    machine.undefined("reshapes " + textOf(source.sizes) + " to " + textOf(view.sizes));
  return view;
}

Value executeCollapseShape(Machine& machine, memref::CollapseShapeOp op) {
  const Value& source = machine[op.getSrc()];
  Value view{{}, source.storage, source.offset, collapsedSizesOf(source, op)};
  for (const auto& group : op.getReassociationIndices()) {
    // A dimension of size 1 may have any stride.
    std::optional<int64_t> next;
    view.strides.push_back(source.strides[group.back()]);
    for (const int64_t axis : llvm::reverse(group)) {
      if (source.sizes[axis] == 1)
        continue;
      if (!next)
        view.strides.back() = source.strides[axis];
      else if (*next != source.strides[axis] && source.count() > 0)
        machine.undefined("collapses dimensions that are not contiguous");
      next = source.strides[axis] * source.sizes[axis];
    }
  }
  return view;
}

Value executeTranspose(Machine& machine, memref::TransposeOp op) {
  const Value& source = machine[op.getIn()];
  return {{},
          source.storage,
          source.offset,
          machine.evaluate(op.getPermutation(), source.sizes),
          machine.evaluate(op.getPermutation(), source.strides)};
}

} // namespace

Value allocate(Machine& machine, mlir::MemRefType type, IndexRef sizes) {
  const auto vector = mlir::dyn_cast<mlir::VectorType>(type.getElementType());
  if (type.getLayout().isIdentity())
    return machine.make(llvm::to_vector<4>(
        llvm::concat<const int64_t>(sizes, vector ? vector.getShape() : IndexRef())));
  const std::optional<StridedLayout> layout = layoutOf(type, Shape(sizes.begin(), sizes.end()));
  if (!layout || vector)
    throw GiveUp{"the interpreter lacks buffers with this layout"};
  return {{},
          machine.make(layout->span).storage,
          layout->offset,
          Indices(sizes),
          Indices(layout->strides.begin(), layout->strides.end())};
}

Value globalOf(Machine& machine, memref::GlobalOp global) {
  if (const auto known = machine.globals.find(global); known != machine.globals.end())
    return known->second;
  if (global.isExternal() || !global.getType().getLayout().isIdentity())
    throw GiveUp{"the interpreter lacks globals that are external or have a layout"};
  Value buffer = global.isUninitialized()
                     ? machine.make(global.getType().getShape())
                     : machine.constantOf(global.getInitialValueAttr(), global.getType());
  buffer.storage->kind = global.getConstant() ? Storage::Kind::Constant : Storage::Kind::Value;
  return machine.globals[global] = buffer;
}

void addMemrefOps(Handlers& handlers) {
  handlers.addEach(
      executeAlloc<memref::AllocOp>, executeAlloc<memref::AllocaOp>, executeRealloc, executeLoad,
      executeStore, executeAtomicRmw, executeMemrefReshape, executeGetGlobal, executeCast,
      executeReinterpretCast, executeExtractMetadata, executeExpandShape, executeCollapseShape,
      executeTranspose,
      [](Machine& machine, memref::DeallocOp op) {
        release(machine, *machine[op.getMemref()].storage);
      },
      [](Machine& machine, memref::AllocaScopeOp op) { return machine.run(op.getBodyRegion()); },
      [](Machine& machine, memref::ExtractAlignedPointerAsIndexOp op) {
        return Value{addressOf(machine, machine[op.getSource()].storage,
                               elementTypeIn(op.getSource()).bytes())};
      },
      [](Machine&, memref::PrefetchOp) {},
      [](Machine& machine, memref::CopyOp op) {
        machine.copy(machine[op.getSource()], machine[op.getTarget()]);
      },
      [](Machine& machine, memref::SubViewOp op) {
        return sliceOf(machine, machine[op.getSource()], op);
      },
      [](Machine& machine, memref::DimOp op) {
        return dimensionOf(machine, op.getSource(), op.getIndex());
      },
      [](Machine& machine, memref::RankOp op) {
        return numberOf(std::ssize(machine[op.getMemref()].sizes));
      },
      [](Machine& machine, memref::AssumeAlignmentOp op) { return machine[op.getMemref()]; },
      [](Machine& machine, memref::MemorySpaceCastOp op) { return machine[op.getSource()]; });
}

} // namespace passlens::interpreter
