#include "core/engine/execute/interpreter/work_estimate.h"

#include "core/engine/execute/interpreter/values.h"

#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/Dialect/Utils/StaticValueUtils.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace passlens::interpreter {
namespace {

double elementsIn(mlir::Type type) {
  const auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  double count = shaped && shaped.hasStaticShape() ? 1 : 0;
  for (const int64_t extent : count > 0 ? shaped.getShape() : IndexRef())
    count *= static_cast<double>(extent);
  return count;
}

/// A count that is not static is taken to be 1.
double tripCountOf(mlir::Operation* op) {
  double trips = 1;
  if (auto linalg = mlir::dyn_cast<mlir::linalg::LinalgOp>(op);
      linalg && linalg.getShapesToLoopsMap())
    for (const int64_t extent : linalg.getStaticLoopRanges())
      trips *= static_cast<double>(std::max<int64_t>(extent, 1));
  auto loop = mlir::dyn_cast<mlir::LoopLikeOpInterface>(op);
  if (!loop || !loop.getLoopLowerBounds() || !loop.getLoopUpperBounds() || !loop.getLoopSteps())
    return trips;
  const auto from = mlir::getConstantIntValues(*loop.getLoopLowerBounds());
  const auto to = mlir::getConstantIntValues(*loop.getLoopUpperBounds());
  const auto steps = mlir::getConstantIntValues(*loop.getLoopSteps());
  for (size_t axis = 0; from && to && steps && axis < from->size(); ++axis)
    trips *= std::max(0.0, (static_cast<double>((*to)[axis]) - static_cast<double>((*from)[axis])) /
                               static_cast<double>(std::max<int64_t>((*steps)[axis], 1)));
  return trips;
}

void addWork(mlir::Operation* op, double runs, WorkEstimate& estimate) {
  // A view or a value that a loop hands on is no new work, so only one run of each counts.
  double elements = 0;
  for (const mlir::Type type : op->getResultTypes())
    elements += elementsIn(type);
  for (const char* name : {"value", "initial_value"})
    if (const auto constant =
            op->getNumResults() == 0 ? op->getAttrOfType<mlir::ElementsAttr>(name) : nullptr)
      elements += elementsIn(constant.getType());
  (op->getName().getDialectNamespace() == "tosa" ? estimate.tosaElements : estimate.work) +=
      elements;
  estimate.work += runs * (mlir::isa_and_present<mlir::linalg::LinalgOp>(op->getParentOp()) &&
                                   op->hasTrait<mlir::OpTrait::IsTerminator>()
                               ? 3
                               : 1);
  estimate.hasBranches |= op->getNumSuccessors() > 0;
  // Each element of the result sums over the weights of one output channel.
  if (const llvm::StringRef name = op->getName().getStringRef();
      name.starts_with("tosa.") && (name.contains("conv") || name.contains("matmul")) &&
      elements > 0)
    estimate.tosaProducts +=
        elements * elementsIn(op->getOperand(1).getType()) /
        static_cast<double>(
            mlir::cast<mlir::ShapedType>(op->getResult(0).getType()).getShape().back());
  const double inner = op->getNumRegions() > 0 ? runs * tripCountOf(op) : 0;
  for (mlir::Region& region : op->getRegions())
    for (mlir::Operation& nested : region.getOps())
      addWork(&nested, inner, estimate);
}

} // namespace

WorkEstimate estimateWork(mlir::Operation* module) {
  WorkEstimate estimate;
  addWork(module, 1, estimate);
  return estimate;
}

} // namespace passlens::interpreter
