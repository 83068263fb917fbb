#include "core/engine/execute/probe_log.h"

#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

#include <map>

namespace passlens {
namespace {

constexpr qint64 mostProbedBytes = 512 << 20;
constexpr qint64 mostBytesOfProbe = 128 << 20;

bool canBeKept(mlir::Value value) {
  const auto vector = mlir::dyn_cast<mlir::VectorType>(value.getType());
  mlir::Operation* definer = value.getDefiningOp();
  // An empty tensor has no values yet.
  return elementTypeOf(value.getType()) &&
         value.getType().getDialect().getNamespace() == "builtin" &&
         (!vector || (!vector.isScalable() && vector.getNumElements() <= 4096)) &&
         (!definer || definer->getName().getStringRef() != "tensor.empty");
}

llvm::SetVector<mlir::Value> buffersWrittenBy(mlir::Operation* op) {
  llvm::SetVector<mlir::Value> buffers;
  for (const auto& effect : mlir::getEffectsRecursively(op).value_or(
           llvm::SmallVector<mlir::MemoryEffects::EffectInstance>()))
    if (mlir::Value buffer = effect.getValue();
        buffer && mlir::isa<mlir::MemoryEffects::Write>(effect.getEffect()) &&
        mlir::isa<mlir::MemRefType>(buffer.getType()) &&
        !op->isAncestor(buffer.getParentBlock()->getParentOp()))
      buffers.insert(buffer);
  return buffers;
}

Distribution spreadOf(const CapturedValue& value) {
  if (value.definedness.isEmpty())
    return distributionOf(value.tensor);
  Reals defined;
  for (qint64 index = 0; index < value.tensor.count(); ++index)
    if (value.definednessAt(index) == Definedness::Defined)
      defined.push_back(value.tensor.real(index));
  return distributionOf(Tensor::of(ElementType::ieee(64), {std::ssize(defined)}, defined));
}

} // namespace

std::vector<ProbePoint> probePointsOf(mlir::Operation* op, const Probes& probes) {
  std::vector<ProbePoint> points;
  const bool isNamed = probes.ops.contains(subjectIn(op->getLoc()).op) &&
                       op->getParentOfType<mlir::FunctionOpInterface>();
  if (!isNamed && (!probes.sweeps || isConstant(op) ||
                   !mlir::isa_and_present<mlir::FunctionOpInterface>(op->getParentOp())))
    return points;
  const auto addAll = [&](mlir::ValueRange values, const char* part, bool isBefore) {
    for (const auto [index, value] : llvm::enumerate(values))
      if (canBeKept(value) &&
          (isNamed || mlir::isa<mlir::TensorType, mlir::MemRefType>(value.getType())))
        points.push_back({value, opNameOf(op) + QString(": %1 %2").arg(part).arg(index), isBefore});
  };
  if (isNamed)
    addAll(op->getOperands(), "operand", true);
  if (op->hasTrait<mlir::OpTrait::IsTerminator>())
    return points;
  // A new buffer has no values yet.
  if (!mlir::hasSingleEffect<mlir::MemoryEffects::Allocate>(op) &&
      (isNamed || llvm::none_of(op->getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType>)))
    addAll(op->getResults(), "result", false);
  addAll(buffersWrittenBy(op).getArrayRef(), "written buffer", false);
  return points;
}

ProbeLog::Entry& ProbeLog::add(mlir::Type type, mlir::Operation* op, const QString& name, Role role,
                               std::optional<ElementType> declared) {
  Entry& entry = entries_.emplace_back(Entry{{name}, role});
  const ElementType own = *elementTypeOf(type);
  entry.value.tensor.type =
      declared && !own.isFloat() && declared->bits == own.bits ? *declared : own;
  if (op) {
    entry.value.subject = subjectIn(op->getLoc());
    entry.value.opName = opNameOf(op);
    for (const mlir::Value operand : op->getOperands())
      if (mlir::Operation* feeder = operand.getDefiningOp(); feeder && !isConstant(feeder))
        entry.value.feeders += subjectIn(feeder->getLoc()).op;
  }
  if (!mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(type))
    entry.shapeOfOne = shapeOf(type);
  return entry;
}

void ProbeLog::take(Entry& entry, CapturedValue sample) {
  CapturedValue& held = entry.value;
  const bool isProbe = entry.role == Role::Probe;
  const qint64 growth =
      sample.tensor.data.size() - (entry.shapeOfOne ? 0 : held.tensor.data.size());
  const bool fits = !isProbe || (probedBytes_ + growth <= mostProbedBytes &&
                                 held.tensor.data.size() + growth <= mostBytesOfProbe);
  hasDropped_ |= !fits;
  probedBytes_ += isProbe && fits ? growth : 0;
  if (entry.order == 0 && (fits || sumsUp_))
    entry.order = ++madeCount_;
  if (entry.shapeOfOne) {
    held.tensor.data += fits ? sample.tensor.data : QByteArray();
    return;
  }
  sample.tensor.type = held.tensor.type;
  if (sumsUp_ && isProbe)
    held.spread = spreadOf(sample);
  if (fits)
    std::tie(held.tensor, held.definedness, held.bounds) =
        std::tie(sample.tensor, sample.definedness, sample.bounds);
  else if (held.tensor.data.isEmpty())
    held.tensor.shape = sample.tensor.shape;
}

void ProbeLog::handOver(Execution& execution) const {
  std::map<int, CapturedValue> probed;
  for (const Entry& entry : entries_) {
    CapturedValue value = entry.value;
    if (const qint64 times =
            entry.shapeOfOne ? value.tensor.count() / countOf(*entry.shapeOfOne) : 0;
        times > 0) {
      value.tensor.shape = times > 1 ? Shape{times} + *entry.shapeOfOne : *entry.shapeOfOne;
      value.tensor.data.truncate(countOf(value.tensor.shape) * value.tensor.type.bytes());
    }
    // A constant's data belongs to the context, which the execution results may outlive.
    value.tensor.data.detach();
    if (entry.role == Role::Probe && entry.order > 0)
      probed[entry.order] = value;
    else if (entry.role != Role::Probe && !execution.failure)
      (entry.role == Role::Output ? execution.outputs : execution.globals) += value;
  }
  for (const auto& [order, value] : probed)
    execution.probed += value;
  if (hasDropped_)
    execution.notes += "The elements of some probed values were not kept: the limits are 128 MiB "
                       "for one and 512 MiB for all.";
}

} // namespace passlens
