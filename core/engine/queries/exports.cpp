#include "core/engine/queries/exports.h"

#include "core/engine/ir/qt_strings.h"
#include "core/engine/load/transcript.h"
#include "core/engine/queries/llvm_ir.h"
#include "core/model/pipeline/opt_spelling.h"
#include "core/model/tosa/target.h"
#include "core/recorder/snapshots/lineage.h"

#include <mlir/Bytecode/BytecodeWriter.h>

namespace passlens {
namespace {

mlir::OwningOpRef<mlir::ModuleOp> withRealLocations(const Snapshot& snapshot) {
  mlir::OwningOpRef<mlir::ModuleOp> clone = snapshot.module().clone();
  Lineage::removeStamps(*clone);
  return clone;
}

QByteArray textWith(mlir::ModuleOp module, mlir::AsmState& state) {
  ByteStream text;
  module->print(text, state);
  text << '\n';
  return text.take();
}

Result<QByteArray> bytecodeOf(const Snapshot& snapshot) {
  ByteStream bytes;
  const mlir::BytecodeWriterConfig config(*snapshot.externalResources);
  if (mlir::failed(mlir::writeBytecodeToFile(*withRealLocations(snapshot), bytes, config)))
    return Error{"MLIR could not write this IR as bytecode", Fault::Ir};
  return bytes.take();
}

} // namespace

Result<QByteArray> exportOf(const Snapshot& snapshot, ExportFormat format, bool withLocations) {
  if (format == ExportFormat::Bytecode)
    return bytecodeOf(snapshot);
  if (format == ExportFormat::Llvm) {
    if (!snapshot.isValid)
      return Error{"the IR of a failed step cannot be translated to LLVM IR", Fault::Ir};
    return translateToLlvmIr(*withRealLocations(snapshot));
  }
  mlir::OpPrintingFlags flags = snapshot.printingFlags().enableDebugInfo(withLocations);
  if (format == ExportFormat::Generic)
    flags.printGenericOpForm();
  const auto clone = withLocations ? withRealLocations(snapshot) : nullptr;
  const mlir::ModuleOp module = withLocations ? *clone : snapshot.module();
  mlir::AsmState state(module, flags, nullptr, snapshot.externalResources);
  return textWith(module, state);
}

QByteArray reproducerOf(const Snapshot& snapshot, const PassSpec& pass) {
  // mlir-opt has no pass for a preset's validation, so the reproducer runs only MLIR's validator.
  const QString pipeline =
      pass.reportsFindings()
          ? QString("builtin.module(tosa-attach-target{specification_version=1.1.draft level=none "
                    "profiles=%1 extensions=%2},tosa-validate{strict-op-spec-alignment})")
                .arg(allProfiles().join(','), allExtensions().join(','))
          : optPipelineOf({pass});
  if (snapshot.transcript)
    return snapshot.transcript->text +
           "{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: " +
           printed(mlir::StringAttr::get(snapshot.module().getContext(), pipeline.toStdString()))
               .toUtf8() +
           "\n    }\n  }\n#-}\n";
  mlir::AsmState state(snapshot.module(), snapshot.printingFlags());
  state.attachResourcePrinter("mlir_reproducer",
                              [&](mlir::Operation*, mlir::AsmResourceBuilder& builder) {
                                builder.buildString("pipeline", pipeline.toStdString());
                                builder.buildBool("disable_threading", false);
                                builder.buildBool("verify_each", true);
                              });
  return textWith(snapshot.module(), state);
}

} // namespace passlens
