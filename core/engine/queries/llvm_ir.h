#pragma once

#include "core/model/common/result.h"

#include <mlir/IR/BuiltinOps.h>

#include <QByteArray>

namespace passlens {

/// Makes each global whose values are elided an external constant.
void declareElidedWeights(mlir::ModuleOp module);

/// Translates `module`, and modifies it: elided weights become external constants.
Result<QByteArray> translateToLlvmIr(mlir::ModuleOp module);

} // namespace passlens
