#pragma once

#include "core/engine/qt_strings.h"

#include <mlir/IR/AsmState.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

#include <memory>

namespace passlens {

/// The text of a step that MLIR has not parsed. The step's module is made from its sketch.
struct Transcript {
  QByteArray text;
  llvm::DenseMap<mlir::Operation*, int> lines;
  llvm::DenseMap<mlir::Value, QString> names;
};

/// On each op of a transcript: its `Sketch::Op::hash`.
inline constexpr const char* transcriptHash = "passlens.hash";

using SharedModule = std::shared_ptr<const mlir::OwningOpRef<mlir::ModuleOp>>;

inline SharedModule sharedModule(mlir::OwningOpRef<mlir::ModuleOp> module) {
  return std::make_shared<mlir::OwningOpRef<mlir::ModuleOp>>(std::move(module));
}

/// The IR of a step. Steps that changed nothing share one module, so it is never changed.
struct Snapshot {
  SharedModule owner;
  /// The IR of a failed step may not verify, and only the generic form is safe to print.
  bool isValid = true;
  /// The file's resources that belong to no dialect.
  mlir::FallbackAsmResourceMap* externalResources = nullptr;
  std::shared_ptr<const Transcript> transcript;
  /// The id of the first op that the next pass makes.
  int nextId = 0;
  /// See `Step::fingerprint`.
  quint64 fingerprint = 0;

  mlir::ModuleOp module() const { return owner->get(); }
  QString nameOf(mlir::Value value, mlir::AsmState& state) const {
    return transcript ? transcript->names.lookup(value) : passlens::nameOf(value, state);
  }
  mlir::OpPrintingFlags printingFlags() const {
    return mlir::OpPrintingFlags().assumeVerified().printGenericOpForm(!isValid);
  }
};

} // namespace passlens
