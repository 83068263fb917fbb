#include "core/engine/execute/probes.h"

#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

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

} // namespace

void ValueProbes::keepOutput(mlir::Value value, const QString& name, ElementType type) {
  keep(value, value.getDefiningOp(), name, type);
}

void ValueProbes::keep(mlir::Value value, mlir::Operation* op, const QString& name,
                       std::optional<ElementType> outputType) {
  Kept& kept = kept_.emplace_back(Kept{{name}, outputType.has_value()});
  const ElementType own = *elementTypeOf(value.getType());
  kept.value.tensor.type =
      outputType && !own.isFloat() && outputType->bits == own.bits ? *outputType : own;
  if (op) {
    kept.value.subject = subjectIn(op->getLoc());
    kept.value.opName = opNameOf(op);
    for (const mlir::Value operand : op->getOperands())
      if (mlir::Operation* feeder = operand.getDefiningOp(); feeder && !isConstant(feeder))
        kept.value.feeders += subjectIn(feeder->getLoc()).op;
  }
  if (!mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(value.getType()))
    kept.shapeOfOne = shapeOf(value.getType());
  if (!mlir::isa<mlir::TensorType>(value.getType()))
    return glue_.send(value, [this, &kept](Tensor tensor) { take(kept, std::move(tensor)); });
  hostOps_.mark({}, value, [this, &kept](const QList<Tensor>& operands) {
    take(kept, operands[0]);
    return QList<Tensor>();
  });
}

void ValueProbes::take(Kept& kept, Tensor tensor) {
  Tensor& held = kept.value.tensor;
  const qint64 growth = tensor.data.size() - (kept.shapeOfOne ? 0 : held.data.size());
  if (!kept.isOutput &&
      (probedBytes_ + growth > mostProbedBytes || held.data.size() + growth > mostBytesOfProbe)) {
    hasDropped_ = true;
    return;
  }
  probedBytes_ += kept.isOutput ? 0 : growth;
  kept.order = kept.order > 0 ? kept.order : ++madeCount_;
  if (kept.shapeOfOne)
    held.data += tensor.data;
  else
    held = {held.type, std::move(tensor.shape), std::move(tensor.data)};
}

void ValueProbes::probe(mlir::Operation* op, bool withOperands) {
  const auto keepAll = [&](mlir::ValueRange values, const char* part) {
    for (const auto [index, value] : llvm::enumerate(values))
      if (canBeKept(value) &&
          (withOperands || mlir::isa<mlir::TensorType, mlir::MemRefType>(value.getType())))
        keep(value, op, opNameOf(op) + QString(": %1 %2").arg(part).arg(index));
  };
  glue_.moveBefore(op);
  if (withOperands)
    keepAll(op->getOperands(), "operand");
  if (op->hasTrait<mlir::OpTrait::IsTerminator>())
    return;
  glue_.moveAfter(op);
  // A new buffer has no values yet.
  if (!mlir::hasSingleEffect<mlir::MemoryEffects::Allocate>(op) &&
      (withOperands || llvm::none_of(op->getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType>)))
    keepAll(op->getResults(), "result");
  keepAll(buffersWrittenBy(op).getArrayRef(), "written buffer");
}

void ValueProbes::addProbes(mlir::ModuleOp module, const Probes& probes) {
  std::vector<std::pair<mlir::Operation*, bool>> chosen;
  module.walk([&](mlir::Operation* op) {
    if (!op->getParentOfType<mlir::FunctionOpInterface>())
      return;
    const bool isNamed = probes.ops.contains(subjectIn(op->getLoc()).op);
    if (isNamed || (probes.sweeps && !isConstant(op) &&
                    mlir::isa<mlir::FunctionOpInterface>(op->getParentOp())))
      chosen.emplace_back(op, isNamed);
  });
  for (const auto& [op, isNamed] : chosen)
    probe(op, isNamed);
}

void ValueProbes::handOver(Execution& execution) const {
  std::map<int, CapturedValue> probed;
  for (const Kept& kept : kept_) {
    CapturedValue value = kept.value;
    if (const qint64 times = kept.shapeOfOne ? value.tensor.count() / countOf(*kept.shapeOfOne) : 0;
        times > 0) {
      value.tensor.shape = times > 1 ? Shape{times} + *kept.shapeOfOne : *kept.shapeOfOne;
      value.tensor.data.truncate(countOf(value.tensor.shape) * value.tensor.type.bytes());
    }
    // A constant's data belongs to the context, which the execution results may outlive.
    value.tensor.data.detach();
    if (kept.isOutput && !execution.failure)
      execution.outputs += value;
    else if (!kept.isOutput && kept.order > 0)
      probed[kept.order] = value;
  }
  for (const auto& [order, value] : probed)
    execution.probed += value;
  if (hasDropped_)
    execution.notes +=
        "Some probed values were not kept: the limits are 128 MiB for one and 512 MiB for all.";
}

} // namespace passlens
