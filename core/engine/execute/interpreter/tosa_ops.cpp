#include "core/engine/execute/interpreter/machine.h"
#include "core/engine/tosa/tosa.h"

namespace passlens::interpreter {
namespace {

bool isTrue(Machine& machine, const Value& condition) {
  return machine.decisive(condition.at(Indices(condition.sizes.size(), 0))) != 0;
}

Values executeCondIf(Machine& machine, mlir::Operation* op) {
  mlir::Region& taken = op->getRegion(isTrue(machine, machine[op->getOperand(0)]) ? 0 : 1);
  return machine.run(taken, machine[op->getOperands().take_back(taken.getNumArguments())]);
}

Values executeWhileLoop(Machine& machine, mlir::Operation* op) {
  Values carried = machine[op->getOperands()];
  while (isTrue(machine, machine.run(op->getRegion(0), carried)[0]))
    carried = machine.run(op->getRegion(1), std::move(carried));
  return carried;
}

} // namespace

Values executeTosaOp(Machine& machine, mlir::Operation* op) {
  const llvm::StringRef name = op->getName().getStringRef();
  if (name == "tosa.cond_if" || name == "tosa.while_loop")
    return name == "tosa.cond_if" ? executeCondIf(machine, op) : executeWhileLoop(machine, op);
  const HostRule rule = name.starts_with("tosa.") ? statelessTosaRuleFor(op) : HostRule();
  if (!rule)
    machine.lacks();
  QList<Tensor> operands;
  QList<Reals> operandBounds;
  for (const mlir::Value operand : op->getOperands()) {
    const CapturedValue captured = machine.capture(machine[operand], elementTypeIn(operand));
    if (!captured.definedness.isEmpty())
      machine.lacks("on undefined elements");
    operands += captured.tensor;
    operandBounds += captured.bounds.reals();
  }
  const QList<Tensor> tensors = rule(operands);
  const QList<Reals> bounds =
      machine.tracksBounds ? tosaBoundsOf(op, operands, operandBounds, tensors) : QList<Reals>();
  Values results;
  for (qsizetype index = 0; index < tensors.size(); ++index) {
    // Nothing else can give the bounds of a whole model, so its ops are let through.
    const bool isOnce =
        machine.tracksBounds && mlir::isa<mlir::FunctionOpInterface>(op->getParentOp());
    machine.charge(isOnce ? 1 : 20 + tensors[index].count());
    results.push_back(Value::of(tensors[index], bounds.value(index)));
  }
  return results;
}

} // namespace passlens::interpreter
