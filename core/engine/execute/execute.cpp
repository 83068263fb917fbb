#include "core/engine/execute/execute.h"

#include "core/engine/execute/entry.h"
#include "core/engine/execute/guards.h"
#include "core/engine/execute/interpreter/interpreter.h"
#include "core/engine/execute/jit.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/print_log.h"
#include "core/engine/execute/program.h"
#include "core/engine/execute/program_module.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/elapsed.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/load/context.h"
#include "core/engine/serve/printed_output.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/common/words.h"
#include "core/recorder/diagnostic_log.h"

#include <llvm/ADT/ScopeExit.h>

namespace passlens {
namespace {

bool hasLargeValues(mlir::ModuleOp module) {
  bool isLarge = false;
  module.walk([&](mlir::Operation* op) {
    for (const mlir::Type type : op->getResultTypes())
      isLarge |= !isConstant(op) && countOf(shapeOf(type).value_or(Shape())) >= 100'000;
  });
  return isLarge;
}

QStringList notesOnUndefined(const Execution& execution) {
  QStringList notes;
  for (const CapturedValue& value : execution.observables())
    if (!value.definedness.isEmpty() && notes.size() < 3)
      notes +=
          QString("%1 has %2 that the program leaves undefined, shown as 0.")
              .arg(value.name,
                   counted(value.definedness.size() -
                               value.definedness.count(static_cast<char>(Definedness::Defined)),
                           "element"));
  return notes;
}

/// Leaves the reason in `execution` if the JIT must execute the function.
void tryToInterpret(mlir::FunctionOpInterface entry, const QList<Tensor>& inputs,
                    const Probes& probes, double loweredWork, Execution& execution) {
  QElapsedTimer timer;
  timer.start();
  interpret(entry, inputs, probes, loweredWork, execution);
  execution.milliseconds = elapsedMilliseconds(timer);
  // The JIT prints it all again.
  if (!execution.isInterpreted())
    takePrintedOutput();
  execution.notes += notesOnUndefined(execution);
}

void runCompiled(mlir::FunctionOpInterface entry, QList<Tensor> inputs, const Probes& probes,
                 const std::function<void()>& onRunning, Execution& execution) {
  auto module = entry->getParentOfType<mlir::ModuleOp>();
  Runtime runtime;
  Glue glue(module, runtime);
  HostOps hostOps(glue);
  ProbeLog probed(probes);
  ValueProbes valueProbes(probed, hostOps, glue);
  PrintLog printed;
  // What was captured before a failure helps to explain it.
  const llvm::scope_exit handOver([&] {
    probed.handOver(execution);
    printed.handOver(execution);
  });
  declareVariables(module, glue);
  entry = spareFormOf(entry);
  eraseUnreached(module, entry);
  valueProbes.addProbes(module, probes);
  makeEntry(entry, execution.signature, std::move(inputs), valueProbes, hostOps, glue);
  replaceByHostCalls(module, hostOps, glue);
  dropSigns(module);
  runOrRefuse(module, "convert-elementwise-to-linalg");
  addGuards(module, glue);
  const bool isHeavy = hasLargeValues(module);
  lowerForExecution(module, Freeing::Added);
  Symbols symbols;
  printed.intercept(symbols);
  compileAndRun(module, isHeavy, runtime, symbols, onRunning, execution);
}

} // namespace

std::unique_ptr<mlir::MLIRContext> makeExecutionContext() {
  prepareJit();
  auto context = makeContext();
  // `Glue` and the entry function build ops of these dialects.
  for (const char* dialect :
       {"arith", "bufferization", "cf", "func", "llvm", "memref", "scf", "tensor", "vector"})
    context->getOrLoadDialect(dialect);
  return context;
}

Execution execute(mlir::MLIRContext& context, const Program& program, const InputChoice& inputs,
                  const Probes& probes, Runner runner, const std::function<void()>& onRunning) {
  Execution execution{.signature = program.signature};
  auto tensors = inputsFor(program.signature, inputs);
  if (!tensors)
    return {.failure = tensors.error()};
  if (std::ranges::all_of(*tensors, [](const Tensor& tensor) { return tensor.count() <= 4096; }))
    // The inputs are copied, since the program may write to them.
    for (const Tensor& tensor : *tensors)
      execution.arguments +=
          {tensor.type, tensor.shape, QByteArray(tensor.data.constData(), tensor.data.size())};
  if (inputs.given.isEmpty())
    execution.notes = notesOnShapes(program.signature);
  const DiagnosticLog ignored;
  try {
    const mlir::OwningOpRef<mlir::ModuleOp> loaded = loadProgram(context, program.bytecode);
    mlir::FunctionOpInterface entry = functionNamed(*loaded, program.signature.entry);
    const QStringList madeUp = fillWeights(entry->getParentOfType<mlir::ModuleOp>(), inputs.seed);
    execution.hasMadeUpWeights = !madeUp.isEmpty();
    execution.notes += madeUp;
    if (runner == Runner::Jit)
      execution.jitReason = "that is quicker";
    else
      tryToInterpret(entry, *tensors, probes, program.loweredWork, execution);
    if (!execution.isInterpreted() && runner == Runner::Interpreter)
      execution.failure = Error{execution.jitReason, Fault::Engine};
    else if (!execution.isInterpreted())
      runCompiled(entry, std::move(*tensors), probes, onRunning, execution);
  } catch (const ExecutionFailure& failure) {
    execution.failure = failure.error;
    execution.isUndefined = failure.isUndefined;
    execution.culprit = failure.culprit;
  }
  return execution;
}

} // namespace passlens
