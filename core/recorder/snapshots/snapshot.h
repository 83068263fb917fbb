#pragma once

#include <mlir/IR/AsmState.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

#include <memory>

namespace passlens {

/// The text of a step that MLIR has not parsed. The recorder only keeps it beside the step.
struct Transcript;

using SharedModule = std::shared_ptr<const mlir::OwningOpRef<mlir::ModuleOp>>;

inline SharedModule sharedModule(mlir::OwningOpRef<mlir::ModuleOp> module) {
  return std::make_shared<mlir::OwningOpRef<mlir::ModuleOp>>(std::move(module));
}

/// The IR of a step. Steps that changed nothing share one module, so it must not be modified.
struct Snapshot {
  SharedModule owner;
  /// The IR of a failed step may not verify, and only the generic form is safe to print.
  bool isValid = true;
  /// The file's resources that belong to no dialect.
  mlir::FallbackAsmResourceMap* externalResources = nullptr;
  std::shared_ptr<const Transcript> transcript;
  /// The id of the first op that the next pass makes.
  int nextId = 0;
  /// A hash of the IR without its locations, which is the same in every process.
  uint64_t fingerprint = 0;

  mlir::ModuleOp module() const { return owner->get(); }
  mlir::OpPrintingFlags printingFlags() const {
    return mlir::OpPrintingFlags().assumeVerified().printGenericOpForm(!isValid);
  }
};

} // namespace passlens
