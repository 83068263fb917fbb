#include "core/engine/load/parsed_form.h"

#include "core/engine/load/input.h"
#include "core/engine/load/transcript.h"

namespace passlens {

Result<Snapshot> parsedFormOf(const Snapshot& snapshot, const LoadOptions& options) {
  if (!snapshot.transcript)
    return snapshot;
  // Plugins that were meant for another tool may not fit this MLIR.
  auto loaded = loadInput("step", snapshot.transcript->text,
                          options.optTool.isEmpty() ? options : LoadOptions());
  if (!loaded)
    return loaded.error();
  if (!loaded->loaded.module) {
    const Diagnostic cause = loaded->diagnostics.value(0);
    return Error{QString("MLIR 22 cannot read this step, at its line %1: %2")
                     .arg(QString::number(cause.subject.source.line), cause.message),
                 Fault::Ir};
  }
  const auto input = std::make_shared<Input>(std::move(*loaded));
  llvm::DenseMap<int, OpId> idsByLine;
  for (const auto& [op, line] : snapshot.transcript->lines)
    idsByLine[line] = Lineage::idOf(op);
  const mlir::ModuleOp module = *input->loaded.module;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const auto id = idsByLine.find(input->loaded.positions.lookup(op).line);
    stampAs(op, id != idsByLine.end() ? id->second
                : op == module        ? Lineage::idOf(snapshot.module())
                                      : Lineage::idOf(op->getParentOp()));
  });
  return Snapshot{{input, &input->loaded.module}, input->isValid, input->resources.get()};
}

} // namespace passlens
