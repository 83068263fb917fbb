#pragma once

#include <mlir/IR/AsmState.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/OwningOpRef.h>

#include <memory>

namespace passlens {

/// The IR of a step. Steps that changed nothing share one module, so it is never changed.
struct Snapshot {
  std::shared_ptr<const mlir::OwningOpRef<mlir::ModuleOp>> owner;
  /// The IR of a failed step may not verify, and only the generic form is safe to print.
  bool isValid = true;
  /// The file's resources that belong to no dialect.
  mlir::FallbackAsmResourceMap* externalResources = nullptr;

  mlir::ModuleOp module() const { return owner->get(); }
  mlir::OpPrintingFlags printingFlags() const {
    return mlir::OpPrintingFlags().assumeVerified().printGenericOpForm(!isValid);
  }
};

} // namespace passlens
