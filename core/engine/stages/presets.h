#pragma once

#include "core/model/pipeline.h"

#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// The passes of one of `presetNames()`, as they suit `module`, which may be null.
QList<PassSpec> presetPasses(const QString& preset, mlir::ModuleOp module);

} // namespace passlens
