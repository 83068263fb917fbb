#pragma once

#include "core/model/run/input_info.h"

#include <mlir/IR/MLIRContext.h>

#include <memory>

namespace passlens {

/// Makes runs use the dialects of the tool that the engine is in, and only the tool's passes.
void useDialectsOfHost(const mlir::DialectRegistry& dialects);
bool isHosted();

/// The dialects of a run are upstream's, unless the engine is in a tool.
enum class Dialects { Upstream, OfRun };

/// Makes every pass of libMLIR, and Passlens's own, known by name.
void registerPasses();
/// Registers the built-in passes and those of the pass plugins.
Result<> loadPassPlugins(const LoadOptions& options);

/// Makes a context that can load every upstream dialect, and accepts other ops in generic form.
std::unique_ptr<mlir::MLIRContext> makeContext(Dialects dialects = Dialects::Upstream);

/// Makes a context as `makeContext` does, and adds the dialects of the plugins and the IRDL file.
Result<std::unique_ptr<mlir::MLIRContext>> makeContextWith(const LoadOptions& options);

} // namespace passlens
