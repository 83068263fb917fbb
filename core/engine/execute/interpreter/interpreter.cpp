#include "core/engine/execute/interpreter/interpreter.h"

#include "core/engine/execute/failure.h"
#include "core/engine/execute/globals.h"
#include "core/engine/execute/interpreter/memref_ops.h"
#include "core/engine/execute/interpreter/observers.h"
#include "core/engine/execute/interpreter/raw_memory.h"
#include "core/engine/execute/interpreter/work_estimate.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>

namespace passlens {
namespace interpreter {
namespace {

/// Returns the type that the function had before it was lowered to the llvm dialect.
mlir::FunctionType builtinTypeOf(mlir::FunctionOpInterface entry, const Signature& signature) {
  if (!mlir::isa<mlir::func::FuncOp, mlir::LLVM::LLVMFuncOp>(entry))
    throw GiveUp{"the interpreter lacks " + opNameOf(entry)};
  const auto earlier = entry->getAttrOfType<mlir::TypeAttr>(builtinTypeAttribute);
  const auto type = earlier ? mlir::cast<mlir::FunctionType>(earlier.getValue())
                            : mlir::FunctionType::get(entry.getContext(), entry.getArgumentTypes(),
                                                      entry.getResultTypes());
  const auto fits = [](mlir::Type own, const ElementType& wanted,
                       const std::optional<Shape>& shape) {
    return elementTypeOf(own) && elementTypeOf(own)->bits == wanted.bits &&
           (!shape || !shapeOf(own) || shapeOf(own)->size() == shape->size());
  };
  if (!llvm::all_of_zip(type.getInputs(), signature.parameters,
                        [&](mlir::Type own, const Parameter& parameter) {
                          return fits(own, parameter.type, parameter.shape);
                        }) ||
      !llvm::all_of_zip(
          type.getResults(), signature.results,
          [&](mlir::Type own, const ElementType& result) { return fits(own, result, {}); }))
    throw GiveUp{"its arguments or results are not those of the file"};
  return type;
}

Value argumentOf(Machine& machine, mlir::Type type, const Tensor& input) {
  machine.charge(input.count());
  const Value given = Value::of(input);
  const auto buffer = mlir::dyn_cast<mlir::MemRefType>(type);
  if (!buffer)
    return mlir::isa<mlir::ShapedType>(type) ? given : Value{given.at({})};
  Value laidOut = allocate(machine, buffer, given.sizes);
  machine.copy(given, laidOut);
  return laidOut;
}

/// Passes memrefs as MLIR's lowering does: each field of the descriptor, or else bare pointers.
Values callLowered(Machine& machine, mlir::FunctionOpInterface entry, mlir::FunctionType type,
                   const Values& arguments) {
  const mlir::Type word = mlir::IntegerType::get(entry.getContext(), 64);
  Values lowered;
  for (const auto [argument, own] : llvm::zip_equal(arguments, type.getInputs())) {
    if (!mlir::isa<mlir::BaseMemRefType>(own) || entry.getNumArguments() == type.getNumInputs()) {
      if (lowered.size() < entry.getNumArguments())
        lowered.push_back(
            castValue(machine, argument, own, entry.getArgumentTypes()[lowered.size()]));
      continue;
    }
    const size_t fields = mlir::isa<mlir::MemRefType>(own) ? 3 + (2 * argument.sizes.size()) : 2;
    for (const Scalar field :
         leavesOf(castValue(machine, argument, own, mlir::LLVM::LLVMArrayType::get(word, fields))))
      lowered.push_back({field});
  }
  if (lowered.size() != entry.getNumArguments() ||
      (type.getNumResults() > 0) != (entry.getNumResults() > 0))
    throw GiveUp{"its arguments or results are not those of the file"};
  const Values packed = machine.call(entry, lowered);
  if (packed.empty())
    return {};

  const std::vector<Scalar> leaves = leavesOf(packed[0]);
  auto next = leaves.begin();
  Values results;
  for (const auto [number, own] : llvm::enumerate(type.getResults())) {
    const mlir::Type whole = entry.getResultTypes()[0];
    const mlir::Type part = type.getNumResults() == 1
                                ? whole
                                : mlir::cast<mlir::LLVM::LLVMStructType>(whole).getBody()[number];
    results.push_back(
        castValue(machine, valueOfLeaves(machine, part, [&] { return *next++; }), part, own));
  }
  return results;
}

Value contentOf(Machine& machine, const PublicGlobal& global) {
  const auto lowered = mlir::dyn_cast<mlir::LLVM::GlobalOp>(global.op);
  return lowered ? castValue(machine, {addressOfGlobal(machine, lowered)},
                             mlir::LLVM::LLVMPointerType::get(global.op->getContext()), global.type)
                 : globalOf(machine, mlir::cast<mlir::memref::GlobalOp>(global.op));
}

void run(Machine& machine, mlir::FunctionOpInterface entry, const QList<Tensor>& inputs,
         Execution& execution) {
  for (mlir::Operation& op : *entry->getBlock())
    if (mlir::isa<mlir::LLVM::GlobalCtorsOp, mlir::LLVM::GlobalDtorsOp>(op))
      throw GiveUp{"the interpreter lacks " + opNameOf(&op)};
  const Signature& signature = execution.signature;
  const mlir::FunctionType type = builtinTypeOf(entry, signature);
  Values arguments;
  for (const auto [own, input] : llvm::zip_equal(type.getInputs(), inputs))
    arguments.push_back(argumentOf(machine, own, input));
  const Values results = mlir::isa<mlir::func::FuncOp>(entry)
                             ? machine.call(entry, arguments)
                             : callLowered(machine, entry, type, arguments);

  const auto named = [&](const Value& value, const ElementType& element, const QString& name) {
    machine.charge(machine.tracksBounds ? value.count() / 8 : value.count());
    CapturedValue captured = machine.capture(value, element);
    captured.name = name;
    return captured;
  };
  QList<CapturedValue> outputs;
  for (qsizetype index = 0; index < signature.results.size(); ++index)
    outputs += named(results[index], signature.results[index], QString("Result %1").arg(index));
  for (qsizetype index = 0; index < inputs.size(); ++index)
    if (const Parameter& parameter = signature.parameters[index]; parameter.isBuffer)
      outputs +=
          named(arguments[index], parameter.type, QString("Argument %1, afterwards").arg(index));
  QList<CapturedValue> globals;
  for (const PublicGlobal& global : publicGlobalsOf(entry->getParentOp()))
    globals += named(contentOf(machine, global), elementTypeIn(global.type), global.name);
  execution.outputs = outputs;
  execution.globals = globals;
}

} // namespace
} // namespace interpreter

void interpret(mlir::FunctionOpInterface entry, const QList<Tensor>& inputs, const Probes& probes,
               double loweredWork, Execution& execution) {
  PrintLog printed;
  ProbeLog probed(probes);
  interpreter::Prober prober(entry.getFunctionBody(), probes, probed);
  interpreter::Tracer tracer;
  interpreter::Machine machine(printed);
  machine.tracksBounds = probes.tracksBounds;
  machine.budget = probes.tracksBounds ? interpreter::mostWork : interpreter::usualBudget;
  if (probes.sweeps || !probes.ops.isEmpty())
    machine.observers.push_back(&prober);
  try {
    const interpreter::WorkEstimate estimate = interpreter::estimateWork(entry->getParentOp());
    const bool isModel = estimate.tosaElements > 1e6;
    const double work = estimate.hasBranches ? std::max(estimate.work, loweredWork) : estimate.work;
    if (work > static_cast<double>(machine.budget) ||
        (isModel && (!probes.tracksBounds || estimate.tosaElements > 1e8)))
      throw interpreter::GiveUp(interpreter::tooMuchWork);
    if (probes.sweeps && !isModel)
      machine.observers.push_back(&tracer);
    interpreter::run(machine, entry, inputs, execution);
  } catch (const interpreter::GiveUp& giveUp) {
    std::tie(execution.jitReason, execution.isHeavy) = std::tie(giveUp.reason, giveUp.isHeavy);
    return;
  } catch (const ExecutionFailure&) {
    // What was captured before a failure helps to explain it.
    probed.handOver(execution);
    execution.trace = tracer.trace();
    throw;
  }
  probed.handOver(execution);
  printed.handOver(execution);
  execution.trace = tracer.trace();
}

} // namespace passlens
