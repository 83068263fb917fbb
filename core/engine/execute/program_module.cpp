#include "core/engine/execute/program_module.h"

#include "core/engine/execute/failure.h"
#include "core/engine/execute/program.h"
#include "core/engine/ir/constants.h"
#include "core/engine/ir/qt_strings.h"
#include "core/engine/ir/tensors.h"
#include "core/engine/load/loader.h"
#include "core/model/common/words.h"
#include "core/recorder/diagnostic_log.h"

#include <mlir/IR/DialectResourceBlobManager.h>

namespace passlens {
namespace {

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

} // namespace

mlir::OwningOpRef<mlir::ModuleOp> loadProgram(mlir::MLIRContext& context,
                                              const QByteArray& bytecode) {
  DiagnosticLog log;
  mlir::FallbackAsmResourceMap otherResources;
  LoadedModule loaded =
      loadModule(context, "program", bytecode, otherResources, /*findsPositions=*/false);
  if (!loaded.module)
    throw ExecutionFailure{{"MLIR cannot read its own bytecode of this step: " +
                                toQString(log.takeErrors().front().message),
                            Fault::Engine}};
  eraseTransformScripts(*loaded.module);
  return std::move(loaded.module);
}

QStringList fillWeights(mlir::ModuleOp module, quint64 seed) {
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
  if (elided == 0)
    return {};
  return {QString("The values of %1 are elided, and were made up from seed %2.")
              .arg(counted(elided, "constant"))
              .arg(seed)};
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

} // namespace passlens
