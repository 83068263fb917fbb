#pragma once

#include "core/model/run/input_info.h"

#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace passlens {

/// Makes every pass of libMLIR, and Passlens's own, known by name.
void registerPasses();
/// Registers the built-in passes and those of the pass plugins.
Result<> loadPassPlugins(const LoadOptions& options);

/// Makes a context that can load every upstream dialect, and accepts other ops in generic form.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// Makes a context as `makeContext` does, and adds the dialects of the plugins and the IRDL file.
Result<std::unique_ptr<mlir::MLIRContext>> makeContextWith(const LoadOptions& options);

} // namespace passlens
