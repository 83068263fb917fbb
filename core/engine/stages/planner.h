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

/// mlir-opt does this before its first pass. It also means that no pass changes the context's
/// tables while another thread reads them.
void loadDialectsOf(const Plan& plan, mlir::MLIRContext& context);

/// As a pass manager would, but on one op after another, and so in an order that never changes.
/// With `around`, a nested pass runs only where that op is. False if it failed.
bool runOnThisThread(const PassSpec& pass, mlir::Operation* root,
                     mlir::Operation* around = nullptr);

} // namespace passlens
