#include "core/engine/execute/interpreter/observers.h"

#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/model/execution/mismatch.h"

#include <mlir/IR/TypeUtilities.h>
#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace passlens::interpreter {
namespace {

/// A view may be out of bounds, or its buffer freed, as long as the program does not use it.
bool isReadable(const Value& value) {
  if (!value.storage || value.count() == 0)
    return true;
  int64_t least = value.offset;
  int64_t most = value.offset;
  for (const auto [size, stride] : llvm::zip_equal(value.sizes, value.strides))
    (stride < 0 ? least : most) += (size - 1) * stride;
  return least >= 0 && most < std::ssize(value.storage->cells);
}

OpTrace::Kind kindOf(mlir::Operation* op) {
  using enum OpTrace::Kind;
  if (op->getNumRegions() > 0 || mlir::isa<mlir::CallOpInterface>(op))
    return Nests;
  return isConstant(op)                                    ? Constant
         : mlir::hasEffect<mlir::MemoryEffects::Write>(op) ? Writes
         : mlir::hasEffect<mlir::MemoryEffects::Read>(op)  ? Reads
                                                           : Pure;
}

OpTrace emptyTraceOf(mlir::Operation* op) {
  OpTrace trace{subjectIn(op->getLoc()), opNameOf(op), kindOf(op),
                subjectIn(op->getParentOp()->getLoc()).op};
  for (const mlir::Value operand : op->getOperands())
    trace.feeders +=
        operand.getDefiningOp() ? subjectIn(operand.getDefiningOp()->getLoc()).op : OpId::None;
  trace.operands.resize(op->getNumOperands());
  trace.results.resize(op->getNumResults());
  return trace;
}

void addHashes(Machine& machine, mlir::ValueRange values, QList<quint64>& sums, bool& isInexact) {
  for (auto [sum, each] : llvm::zip_equal(sums, values)) {
    // Addresses and the indices of complex numbers differ from one execution to another.
    const mlir::Type type = mlir::getElementTypeOrSelf(each.getType());
    if (mlir::isa<mlir::BaseMemRefType>(each.getType()) || !type.isIntOrIndexOrFloat())
      continue;
    const Value& value = machine[each];
    size_t hash = 1;
    forEachPosition(value.sizes, [&](IndexRef position) {
      const Scalar element = value.at(position);
      hash = qHashMulti(hash, static_cast<quint64>(element.isDefined() ? element.bits : 0),
                        element.isDefined());
      isInexact |= element.bound > 0;
    });
    // Qt's hash of several values is nearly linear in them, and would let changes cancel in a sum.
    sum += qHashBits(&hash, sizeof hash);
  }
}

} // namespace

Prober::Prober(mlir::Region& entry, const Probes& probes, ProbeLog& log)
    : entry_(entry), probes_(probes), log_(log) {
  for (const Guide& guide : probes.guides)
    for (const OpId op : guide.ops)
      guides_[op].push_back(&guide.tensor);
}

void Prober::capture(Machine& machine, mlir::Operation* op, bool isBefore) {
  const auto [known, isNew] = points_.try_emplace(op);
  if (isNew)
    for (const ProbePoint& point : probePointsOf(op, probes_))
      known->second.emplace_back(point, &log_.add(point.value.getType(), op, point.name));
  for (const auto& [point, entry] : known->second) {
    Value* value = point.isBefore == isBefore ? machine.find(point.value) : nullptr;
    if (!value || !isReadable(*value))
      continue;
    machine.charge(entry->order == 0 ? 0 : value->count() / 4);
    const CapturedValue own = machine.capture(*value, elementTypeIn(point.value));
    log_.take(*entry, own);
    if (!own.bounds.data.isEmpty())
      follow(op, *value, own, mlir::isa<mlir::BaseMemRefType>(point.value.getType()));
  }
}

void Prober::follow(mlir::Operation* op, Value& value, const CapturedValue& own,
                    bool isBuffer) const {
  const auto found = guides_.find(subjectIn(op->getLoc()).op);
  if (found == guides_.end())
    return;
  const ElementType& type = own.tensor.type;
  const Tensor* followed = nullptr;
  for (const Tensor* guide : llvm::reverse(found->second)) {
    if (guide->shape != own.tensor.shape || guide->type.bits != type.bits ||
        guide->type.isFloat() != type.isFloat())
      continue;
    // If no guide fits, the op goes on with its own numbers, and what follows is held to those. But
    // of an op that runs several times, a guide has only the last value.
    followed = op->getBlock() == &entry_.front() ? &own.tensor : nullptr;
    if (differenceOf(own, {.tensor = *guide}, {Criterion::Basis::Bounds}).comparison.agrees()) {
      followed = guide;
      break;
    }
  }
  if (!followed)
    return;
  // TOSA lets the next op have the value in a higher precision than the one that was captured.
  const bool mayBeWider = type.isFloat() && op->getName().getDialectNamespace() == "tosa";
  const Value taken = Value::of(*followed);
  auto next = taken.storage->cells.begin();
  for (Scalar& element : taken.storage->cells) {
    const qint64 index = &element - taken.storage->cells.data();
    element = element.within(
        mayBeWider ? std::min(own.bounds.real(index), type.ulpAt(element.asReal(type)) / 2) : 0);
    element.state = own.definednessAt(index);
  }
  if (isBuffer)
    forEachPosition(value.sizes, [&](IndexRef position) { value.cell(position) = *next++; });
  else
    value = taken;
}

void Tracer::after(Machine& machine, mlir::Operation* op) {
  // An op that has not run by the time that its parent ends comes just before the parent.
  if (!ops_.contains(op))
    op->walk([&](mlir::Operation* inner) {
      if (!ops_.contains(inner))
        ops_[inner] = emptyTraceOf(inner);
    });
  OpTrace& trace = ops_[op];
  ++trace.runs;
  addHashes(machine, op->getOperands(), trace.operands, trace.isInexact);
  addHashes(machine, op->getResults(), trace.results, trace.isInexact);
}

QList<OpTrace> Tracer::trace() const {
  QList<OpTrace> all;
  for (const auto& [op, trace] : ops_)
    all += trace;
  if (latest_ && !ops_.contains(latest_))
    all += emptyTraceOf(latest_);
  return all;
}

} // namespace passlens::interpreter
