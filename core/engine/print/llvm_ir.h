#pragma once

#include "core/model/result.h"

#include <mlir/IR/BuiltinOps.h>

#include <QByteArray>

namespace passlens {

/// Changes `module`. Weights that are elided become external constants.
Result<QByteArray> translateToLlvmIr(mlir::ModuleOp module);

} // namespace passlens
