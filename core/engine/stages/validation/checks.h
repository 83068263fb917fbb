#pragma once

#include "core/engine/stages/validation/findings.h"

#include <mlir/Dialect/Tosa/IR/TargetEnv.h>

namespace passlens {

using OpSet = llvm::DenseSet<mlir::Operation*>;
using Ops = llvm::ArrayRef<mlir::Operation*>;

/// Safe on ops that do not verify, unlike the other checks.
void checkVariables(Ops ops, Findings& findings);

/// Returns those of `ops` that do not verify.
OpSet checkWithVerifier(mlir::ModuleOp module, Ops ops, Findings& findings);

/// The rules that hold for every target, from MLIR's validator itself: element types, and the
/// specification's ERROR_IF conditions. Returns the ops with an element type that TOSA lacks.
OpSet checkWithValidator(mlir::ModuleOp module, const OpSet& broken, Findings& findings);

void checkConstantOperands(mlir::Operation* op, const mlir::tosa::TargetEnv& target,
                           Findings& findings);
/// Takes each quantity that has a limit, and how it breaks that limit if it does.
using MeasureSink = llvm::function_ref<void(const Measure&, const QString& violation)>;
void measureLevel(mlir::Operation* op, const mlir::tosa::TargetEnv& target, MeasureSink take);
void checkLevel(mlir::Operation* op, const mlir::tosa::TargetEnv& target, Findings& findings);
void checkProfiles(Ops ops, const mlir::tosa::TargetEnv& target, Findings& findings);

} // namespace passlens
