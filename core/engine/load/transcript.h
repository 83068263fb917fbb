#pragma once

#include "core/engine/ir/qt_strings.h"
#include "core/model/formats/text_ir.h"
#include "core/recorder/snapshots/snapshot.h"

namespace passlens {

/// The text of a step that MLIR has not parsed. The step's module is made from its sketch.
struct Transcript {
  QByteArray text;
  llvm::DenseMap<mlir::Operation*, int> lines;
  llvm::DenseMap<mlir::Value, QString> names;
};

/// Returns a value's name in the step's text, such as "%3".
inline QString nameIn(const Snapshot& step, mlir::Value value, mlir::AsmState& state) {
  return step.transcript ? step.transcript->names.lookup(value) : nameOf(value, state);
}

/// A sketch rebuilt as unregistered MLIR ops, which is enough for a graph and a lineage.
struct Transcribed {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::shared_ptr<Transcript> transcript;
  /// The ops, in the order of the sketch.
  std::vector<mlir::Operation*> ops;
};

/// Makes a context that knows only the builtin dialect.
std::unique_ptr<mlir::MLIRContext> makeTranscriptContext();

/// Builds a module from the sketch. The ops get the places and names of their printed locations.
Transcribed transcribe(mlir::MLIRContext& context, const TextIr& ir);
/// `locationOf` takes the index of an op of the sketch.
Transcribed transcribe(mlir::MLIRContext& context, const Sketch& sketch, const QByteArray& text,
                       const std::function<LocationParts(size_t)>& locationOf);

} // namespace passlens
