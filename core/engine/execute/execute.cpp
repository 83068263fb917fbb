#include "core/engine/execute/execute.h"

#include "core/engine/execute/entry.h"
#include "core/engine/execute/guards.h"
#include "core/engine/execute/interpreter/interpreter.h"
#include "core/engine/execute/jit.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/print_log.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/elapsed.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/load/context.h"
#include "core/engine/load/loader.h"
#include "core/engine/serve/printed_output.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/common/words.h"
#include "core/recorder/diagnostic_log.h"

#include <llvm/ADT/ScopeExit.h>
#include <mlir/IR/DialectResourceBlobManager.h>

namespace passlens {
namespace {

/// Makes every resource a plain constant, since several of MLIR's passes crash on resources.
/// Returns how many had no values.
int fillWeights(mlir::ModuleOp module, quint64 seed) {
  int elided = 0;
  module.walk([&](mlir::Operation* op) {
    for (const mlir::NamedAttribute attribute : op->getAttrDictionary()) {
      auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(attribute.getValue());
      const auto type = resource ? elementTypeOf(resource.getType()) : std::nullopt;
      if (!type)
        continue;
      mlir::DenseElementsAttr values = denseFormOf(resource);
      if (!values && resource.getRawHandle().getBlob())
        refuse(op, "has a resource whose size does not suit its type");
      elided += values ? 0 : 1;
      op->setAttr(attribute.getName(),
                  values
                      ? values
                      : constantOf(madeUpWeights(*type, *shapeOf(resource.getType()),
                                                 toQString(resource.getRawHandle().getKey()), seed),
                                   mlir::cast<mlir::ShapedType>(signless(resource.getType()))));
    }
  });
  return elided;
}

bool hasLargeValues(mlir::ModuleOp module) {
  bool isLarge = false;
  module.walk([&](mlir::Operation* op) {
    for (const mlir::Type type : op->getResultTypes())
      isLarge |= !isConstant(op) && countOf(shapeOf(type).value_or(Shape())) >= 100'000;
  });
  return isLarge;
}

QStringList notesOnShapes(const Signature& signature) {
  QStringList notes;
  for (qsizetype number = 0; const Parameter& parameter : signature.parameters) {
    if (parameter.shape != parameter.likelyShape)
      notes += QString("Argument %1 has a dynamic shape, and was given %2.")
                   .arg(number)
                   .arg(typeTextOf(parameter.likelyShape, parameter.type));
    ++number;
  }
  return notes;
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

void eraseTransformScripts(mlir::ModuleOp module) {
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const bool isScript =
        op != module &&
        (isTransformOp(op) ? op->use_empty()
                           : op->hasAttr("transform.with_named_sequence") &&
                                 llvm::all_of(op->getRegion(0).front(), [](mlir::Operation& inner) {
                                   return isTransformOp(&inner);
                                 }));
    if (!isScript)
      return mlir::WalkResult::advance();
    op->erase();
    return mlir::WalkResult::skip();
  });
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
  entry.setPublic();
  // What the entry does not reach need not be compiled, and may not even compile.
  const std::vector<PublicGlobal> globals = publicGlobalsOf(module);
  runOrRefuse(module, std::string("symbol-privatize{exclude=") + entrySymbol + '}');
  for (const PublicGlobal& global : globals)
    mlir::SymbolTable::setSymbolVisibility(global.op, mlir::SymbolTable::Visibility::Public);
  runOrRefuse(module, "symbol-dce");
  valueProbes.addProbes(module, probes);
  makeEntry(entry, execution.signature, std::move(inputs), valueProbes, hostOps, glue);
  replaceByHostCalls(module, hostOps, glue);
  dropSigns(module);
  runOrRefuse(module, "convert-elementwise-to-linalg");
  addGuards(module, glue);
  const bool isHeavy = hasLargeValues(module);
  lowerForExecution(module);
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
  DiagnosticLog log;
  mlir::FallbackAsmResourceMap otherResources;
  const LoadedModule loaded =
      loadModule(context, "program", program.bytecode, otherResources, /*findsPositions=*/false);
  if (!loaded.module)
    return {.failure = Error{"MLIR cannot read its own bytecode of this step: " +
                                 toQString(log.takeErrors().front().message),
                             Fault::Engine}};

  mlir::FunctionOpInterface entry = functionNamed(*loaded.module, program.signature.entry);
  auto module = entry->getParentOfType<mlir::ModuleOp>();
  eraseTransformScripts(module);
  try {
    const int elided = fillWeights(module, inputs.seed);
    execution.hasMadeUpWeights = elided > 0;
    if (elided > 0)
      execution.notes += QString("The values of %1 are elided, and were made up from seed %2.")
                             .arg(counted(elided, "constant"))
                             .arg(inputs.seed);
    if (runner == Runner::Jit)
      execution.jitReason = "that is quicker, or its time is measured";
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
