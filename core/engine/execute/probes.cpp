#include "core/engine/execute/probes.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>

#include <bit>

namespace passlens {

void ValueProbes::keepOutput(mlir::Value value, const QString& name, ElementType type) {
  send(value, log_.add(value.getType(), nullptr, name, ProbeLog::Role::Output, type));
}

void ValueProbes::keepGlobal(const PublicGlobal& global) {
  ProbeLog::Entry& entry = log_.add(global.type, nullptr, global.name, ProbeLog::Role::Global);
  const auto lowered = mlir::dyn_cast<mlir::LLVM::GlobalOp>(global.op);
  if (!lowered)
    return send(mlir::memref::GetGlobalOp::create(glue_, signless(global.type),
                                                  mlir::SymbolTable::getSymbolName(global.op)),
                entry);
  const mlir::Value address = mlir::LLVM::PtrToIntOp::create(
      glue_, glue_.getI64Type(), mlir::LLVM::AddressOfOp::create(glue_, lowered));
  glue_.callTask(
      [&log = log_, &entry, shape = *shapeOf(global.type)](const Runtime::Words& words) {
        const ElementType& type = entry.value.tensor.type;
        log.take(entry, {.tensor = {type, shape,
                                    QByteArray(std::bit_cast<const char*>(words[0]),
                                               countOf(shape) * type.bytes())}});
        return 0;
      },
      address);
}

void ValueProbes::send(mlir::Value value, ProbeLog::Entry& entry) {
  const auto take = [&log = log_, &entry](Tensor tensor) {
    log.take(entry, {.tensor = std::move(tensor)});
  };
  if (!mlir::isa<mlir::TensorType>(value.getType()))
    return glue_.send(value, take);
  hostOps_.mark({}, value, [take](const QList<Tensor>& operands) {
    take(operands[0]);
    return QList<Tensor>();
  });
}

void ValueProbes::addProbes(mlir::ModuleOp module, const Probes& probes) {
  std::vector<std::pair<mlir::Operation*, std::vector<ProbePoint>>> chosen;
  module.walk([&](mlir::Operation* op) {
    if (std::vector<ProbePoint> points = probePointsOf(op, probes); !points.empty())
      chosen.emplace_back(op, std::move(points));
  });
  for (const auto& [op, points] : chosen) {
    mlir::Operation* next = op->getNextNode();
    for (const ProbePoint& point : points) {
      glue_.moveBefore(point.isBefore ? op : next);
      glue_.setLoc(op->getLoc());
      send(point.value, log_.add(point.value.getType(), op, point.name));
    }
  }
}

} // namespace passlens
