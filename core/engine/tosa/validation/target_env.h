#pragma once

#include "core/model/tosa/target.h"

#include <mlir/Dialect/Tosa/IR/TargetEnv.h>
#include <mlir/IR/BuiltinOps.h>

namespace passlens {

/// Returns the module's `tosa.target_env`, or else the default target.
Target targetOf(mlir::ModuleOp module);

/// The TOSA dialect must be loaded, and the target's names known to `checkNames`.
mlir::tosa::TargetEnvAttr attributeOf(const Target& target, mlir::MLIRContext* context);

/// The target's version must have all its extensions.
mlir::tosa::TargetEnv environmentOf(const Target& target, mlir::MLIRContext* context);

} // namespace passlens
