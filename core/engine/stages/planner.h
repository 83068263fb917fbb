#pragma once

#include "core/model/step.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/Pass/PassManager.h>

namespace passlens {

/// Turns a pipeline into steps of one pass each, nested where each can run, or says what is wrong
/// with it. Without a module, a preset gives the passes that every module gets.
Result<Plan> makePlan(mlir::MLIRContext& context, const Pipeline& pipeline, mlir::ModuleOp module);

/// Adds a pass, under its nesting, to a pass manager on the module.
Result<> addPass(mlir::OpPassManager& onModule, const PassSpec& pass);

} // namespace passlens
