#pragma once

#include "core/engine/record/snapshot.h"
#include "core/model/formats/sketch.h"

namespace passlens {

/// The ops of a sketch as unregistered ops of MLIR's, which is enough for a graph and a lineage.
struct Transcribed {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::shared_ptr<Transcript> transcript;
  /// In the order of the sketch.
  std::vector<mlir::Operation*> ops;
};

/// One that knows no dialect.
std::unique_ptr<mlir::MLIRContext> makeTranscriptContext();

/// The sketch is of `text`.
Transcribed transcribe(mlir::MLIRContext& context, const QByteArray& text, const Sketch& sketch);

} // namespace passlens
