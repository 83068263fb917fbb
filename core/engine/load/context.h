#pragma once

#include "core/model/formats/reading.h"

#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace passlens {

/// Makes every pass of libMLIR, and Passlens's own, known by name.
void registerPasses();
/// The same, with the passes of the plugins.
Result<> loadPassPlugins(const LoadOptions& options);

/// A context that can load every upstream dialect, and takes ops of others in generic form.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// The same, with the dialects of the plugins and of the IRDL file.
Result<std::unique_ptr<mlir::MLIRContext>> makeContextWith(const LoadOptions& options);

} // namespace passlens
