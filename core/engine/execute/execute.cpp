#include "core/engine/execute/execute.h"

#include "core/engine/execute/entry.h"
#include "core/engine/execute/guards.h"
#include "core/engine/execute/jit.h"
#include "core/engine/execute/lowering.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/load/context.h"
#include "core/engine/load/loader.h"
#include "core/engine/tosa/tosa.h"
#include "core/model/common/words.h"
#include "core/recorder/diagnostic_log.h"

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
                  const Probes& probes) {
  Execution execution{.coarsestFloat = program.signature.coarsestFloat};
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
  Runtime runtime;
  Glue glue(module, runtime);
  HostOps hostOps(glue);
  ValueProbes valueProbes(hostOps, glue);
  try {
    if (const int elided = fillWeights(module, inputs.seed); elided > 0)
      execution.notes += QString("The values of %1 are elided, and were made up from seed %2.")
                             .arg(counted(elided, "constant"))
                             .arg(inputs.seed);
    declareVariables(module, glue);
    entry = spareFormOf(entry);
    entry.setPublic();
    runOrRefuse(module, std::string("symbol-privatize{exclude=") + entrySymbol + "},symbol-dce");
    valueProbes.addProbes(module, probes);
    makeEntry(entry, program.signature, std::move(*tensors), valueProbes, hostOps, glue);
    replaceByHostCalls(module, hostOps, glue);
    dropSigns(module);
    runOrRefuse(module, "convert-elementwise-to-linalg");
    addGuards(module, glue);
    const bool isHeavy = hasLargeValues(module);
    lowerForExecution(module);
    compileAndRun(module, isHeavy, runtime, execution);
  } catch (const ExecutionFailure& failure) {
    execution.failure = failure.error;
    execution.culprit = failure.culprit;
  }
  valueProbes.handOver(execution);
  return execution;
}

} // namespace passlens
