#pragma once

#include "core/model/run/step.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/Pass/PassManager.h>

namespace passlens {

/// Turns a pipeline into steps of one pass each, nested where each can run, or says what is wrong
/// with it. Without a module, a preset gives the passes that every module gets.
Result<Plan> makePlan(mlir::MLIRContext& context, const Pipeline& pipeline, mlir::ModuleOp module);

/// Adds a pass, under its nesting, to a pass manager on the module.
Result<> addPass(mlir::OpPassManager& onModule, const PassSpec& pass);

/// Loads the dialects that the passes depend on, as mlir-opt does before its first pass. No pass
/// then changes the context's tables while another thread reads them.
void loadDialectsOf(const Plan& plan, mlir::MLIRContext& context);

/// Runs a pass as a pass manager would, but on one op after another, in a fixed order. If `around`
/// is given, a nested pass runs only on the ops that contain it. Returns false on failure.
bool runOnThisThread(const PassSpec& pass, mlir::Operation* root,
                     mlir::Operation* around = nullptr);

} // namespace passlens
