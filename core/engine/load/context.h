#pragma once

#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace passlens {

/// Makes every pass of libMLIR, and Passlens's own, known by name.
void registerPasses();

/// A context that can load every upstream dialect, as `mlir-opt`'s can.
std::unique_ptr<mlir::MLIRContext> makeContext();

} // namespace passlens
