#include "core/engine/queries/buffers.h"

#include "core/engine/ir/qt_strings.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Support/CheckedArithmetic.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/IR/RegionGraphTraits.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace passlens {
namespace {

std::optional<qint64> bytesOfMemref(mlir::Type type, mlir::Operation* op) {
  const auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  const mlir::Type element = memref ? memref.getElementType() : nullptr;
  if (!memref || !memref.hasStaticShape() ||
      !(element.isIntOrIndexOrFloat() || mlir::isa<mlir::VectorType, mlir::ComplexType>(element)))
    return std::nullopt;
  const llvm::TypeSize size = mlir::DataLayout::closest(op).getTypeSize(element);
  std::optional<int64_t> bytes;
  if (!size.isScalable())
    bytes = size.getFixedValue();
  for (const int64_t extent : memref.getShape())
    bytes = bytes ? llvm::checkedMul(*bytes, extent) : bytes;
  return bytes;
}

/// Returns the blocks that are on a cycle of branches, or in the body of a loop.
llvm::DenseSet<mlir::Block*> repeatedBlocksOf(mlir::ModuleOp module) {
  llvm::DenseSet<mlir::Block*> repeated;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Region* region) {
    mlir::Operation* owner = region->getParentOp();
    if (repeated.contains(owner->getBlock()) ||
        mlir::isa<mlir::LoopLikeOpInterface, mlir::linalg::LinalgOp>(owner))
      repeated.insert_range(llvm::make_pointer_range(*region));
    else if (!region->empty())
      for (auto component = llvm::scc_begin(region); !component.isAtEnd(); ++component)
        if (component.hasCycle())
          repeated.insert_range(*component);
  });
  return repeated;
}

} // namespace

InputOps::InputOps(const StepStore& passes) {
  const Lineage& lineage = passes.lineage();
  const std::optional<Snapshot> input = passes.snapshotOf({});
  if (!input)
    return;
  std::map<Position, int> priorities;
  input->module()->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    mlir::Operation* owner = op;
    for (mlir::Operation* outer = op->getParentOp(); outer; outer = outer->getParentOp())
      owner = outer->getName().getDialectNamespace() == "linalg" ? outer : owner;
    const Position place = lineage.subjectOf(op).source;
    // An upgrade gives one op's position to the constants and reshapes that it adds.
    const int priority = lineage.lifetimeOf(Lineage::idOf(owner)).priority;
    if (const auto [best, isNew] = priorities.try_emplace(place, priority);
        place && (isNew || priority > best->second)) {
      best->second = priority;
      ops_[place] = {opNameOf(owner), lineage.subjectOf(owner)};
    }
  });
}

InputOp InputOps::at(Position place) const {
  const auto found = ops_.find(place);
  return found == ops_.end() ? InputOp{.subject = {.source = place}} : found->second;
}

std::optional<BufferOp> bufferOpOf(mlir::Operation* op) {
  const bool allocates = mlir::isa<mlir::memref::AllocOp, mlir::memref::AllocaOp>(op);
  if (!allocates &&
      !mlir::isa<mlir::memref::CopyOp, mlir::linalg::CopyOp, mlir::bufferization::CloneOp>(op))
    return std::nullopt;
  const mlir::Type type =
      allocates ? op->getResult(0).getType() : op->getOperands().back().getType();
  if (!mlir::isa<mlir::BaseMemRefType>(type))
    return std::nullopt;
  return BufferOp{.kind = !allocates                             ? BufferOp::Kind::Copy
                          : mlir::isa<mlir::memref::AllocOp>(op) ? BufferOp::Kind::Heap
                                                                 : BufferOp::Kind::Stack,
                  .op = Lineage::idOf(op),
                  .type = printed(type),
                  .bytes = bytesOfMemref(type, op)};
}

QList<BufferOp> buffersOf(mlir::ModuleOp module, const Lineage& lineage, const InputOps& inputOps) {
  const llvm::DenseSet<mlir::Block*> repeated = repeatedBlocksOf(module);
  QList<BufferOp> buffers;
  module->walk([&](mlir::Operation* op) {
    if (std::optional<BufferOp> buffer = bufferOpOf(op)) {
      buffer->origin = inputOps.at(lineage.subjectOf(op).source);
      buffer->isInLoop = repeated.contains(op->getBlock());
      buffers += *buffer;
    }
  });
  return buffers;
}

} // namespace passlens
