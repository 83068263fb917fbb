#include "core/engine/tosa/host_rules.h"

#include "core/engine/execute/program.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/tosa/reference/bounds.h"
#include "core/engine/tosa/reference/kernel.h"
#include "core/engine/tosa/spec_op.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Tosa/IR/TosaOps.h>

namespace passlens {
namespace {

ElementType elementTypeIn(mlir::Operation* op, mlir::Type type) {
  if (!elementTypeOf(type))
    refuse(op, "has the type " + printed(type) + ", which the reference lacks");
  return *elementTypeOf(type);
}

/// Wraps `work` so that a kernel's Refusal becomes an ExecutionFailure that names `op`.
template <class Work>
auto blaming(mlir::Operation* op, const Work& work) {
  return [work, name = opNameOf(op), subject = subjectIn(op->getLoc())](const auto& input) {
    try {
      return work(input);
    } catch (const reference::Refusal& refusal) {
      throw refusal.isUnpredictable
          ? undefinedAt(name, subject, "is unpredictable: " + refusal.cause)
          : failureOf(name, subject, "cannot be executed: " + refusal.cause);
    }
  };
}

HostRule kernelRuleFor(mlir::Operation* op) {
  const reference::Kernel kernel = reference::kernelNamed(toQString(op->getName().stripDialect()));
  if (!kernel)
    refuse(op, mlir::isa<mlir::tosa::CustomOp>(op)
                   ? "has no meaning that the specification defines"
                   : "is not in TOSA 1.0, so the reference lacks it");
  for (const mlir::TypeRange types :
       {mlir::TypeRange(op->getResults()), mlir::TypeRange(op->getOperands())})
    for (const mlir::Type type : types)
      elementTypeIn(op, type);
  return blaming(op, [kernel, declared = specOpOf(op)](const QList<Tensor>& inputs) {
    return reference::apply(kernel, declared, inputs);
  });
}

auto scaleRuleFor(mlir::Operation* op) {
  const bool roundsTwice = mlir::cast<mlir::tosa::ApplyScaleOp>(op).getRoundingMode() ==
                           mlir::tosa::RoundingMode::DOUBLE_ROUND;
  return blaming(op, [=](const Runtime::Words& words) {
    return static_cast<qint64>(
        reference::scaledUnchecked(words[0], words[1], words[2], roundsTwice));
  });
}

} // namespace

void declareVariables(mlir::ModuleOp module, Glue& glue) {
  module.walk([&](mlir::tosa::VariableOp variable) {
    if (const auto first =
            mlir::dyn_cast_if_present<mlir::DenseElementsAttr>(variable.getInitialValueAttr()))
      glue.runtime().variables()[toQString(variable.getSymName())] =
          tensorOf(first, elementTypeIn(variable, variable.getType()));
    variable.erase();
  });
}

HostRule statelessTosaRuleFor(mlir::Operation* op) {
  if (mlir::isa<mlir::tosa::ConstOp, mlir::tosa::ConstShapeOp>(op)) {
    const auto values = op->getAttrOfType<mlir::DenseElementsAttr>("values");
    if (!values)
      refuse(op, "has values that are not dense");
    return [values, type = elementTypeIn(op, op->getResult(0).getType())](const QList<Tensor>&) {
      return QList{tensorOf(values, type)};
    };
  }
  const bool hasState = op->getNumRegions() > 0 ||
                        mlir::isa<mlir::tosa::VariableReadOp, mlir::tosa::VariableWriteOp>(op);
  return hasState ? HostRule() : kernelRuleFor(op);
}

QList<Reals> tosaBoundsOf(mlir::Operation* op, const QList<Tensor>& operands,
                          const QList<Reals>& operandBounds, const QList<Tensor>& results) {
  if (operands.isEmpty())
    return {};
  const spec::Op declared = specOpOf(op);
  const auto accumulator = op->getAttrOfType<mlir::TypeAttr>("acc_type");
  return reference::boundsOf(
      {declared.name,
       {operands, declared.attributes, results[0].type},
       operandBounds,
       results,
       accumulator ? elementTypeIn(op, accumulator.getValue()) : results[0].type});
}

qint64 appliedScale(mlir::Operation* op, qint64 value, qint64 multiplier, qint64 shift) {
  return scaleRuleFor(op)(Runtime::Words{value, multiplier, shift});
}

HostRule hostRuleFor(mlir::Operation* op, Glue& glue) {
  if (HostRule rule = statelessTosaRuleFor(op))
    return rule;
  return blaming(op, [&variables = glue.runtime().variables(),
                      name = toQString(op->getAttrOfType<mlir::StringAttr>("name"))](
                         const QList<Tensor>& written) {
    if (!written.isEmpty())
      variables[name] = written[0];
    else if (!variables.contains(name))
      reference::unpredictable("@" + name + " has not been written");
    return written.isEmpty() ? QList{variables[name]} : QList<Tensor>();
  });
}

void callApplyScale(mlir::Operation* op, Glue& glue) {
  auto scale = mlir::cast<mlir::tosa::ApplyScaleOp>(op);
  if (!scale.getType().isInteger())
    refuse(op, "works on vectors, which the reference lacks");
  glue.moveBefore(op);
  const mlir::Value scaled = glue.callTask(scaleRuleFor(op), op->getOperands());
  scale.replaceAllUsesWith(glue.createOrFold<mlir::arith::TruncIOp>(scale.getType(), scaled));
  scale.erase();
}

} // namespace passlens
