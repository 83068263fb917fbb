#pragma once

#include "core/engine/tosa/validation/findings.h"

#include <mlir/Dialect/Tosa/IR/TargetEnv.h>

namespace passlens {

using OpSet = llvm::DenseSet<mlir::Operation*>;
using Ops = llvm::ArrayRef<mlir::Operation*>;

/// These two are safe on ops that do not verify, unlike the other checks.
void checkVariables(Ops ops, Findings& findings);
void checkShapesAndErrorIfs(Ops ops, Findings& findings);

/// Returns those of `ops` that do not verify.
OpSet checkWithVerifier(mlir::ModuleOp module, Ops ops, Findings& findings);

/// Maps each op that `tosa-validate{strict-op-spec-alignment}` rejects to its messages.
using Rejections = llvm::DenseMap<mlir::Operation*, QStringList>;
Rejections rejectionsOf(mlir::ModuleOp module, const Target& target, const OpSet& skipped,
                        const Findings& findings);

/// Takes from MLIR's validator the rules in which it follows the specification, and which hold for
/// every target. Returns the ops with an element type that TOSA lacks.
OpSet checkWithValidator(mlir::ModuleOp module, const OpSet& broken, Findings& findings);
/// Adds a note for each op that has findings but no rejection, or a rejection but no findings.
void noteDifferences(Ops ops, const Rejections& rejections, const Findings& findings,
                     Findings& notes);

void checkConstantOperands(mlir::Operation* op, const mlir::tosa::TargetEnv& target,
                           Findings& findings);
/// Receives each quantity that has a limit. The message is empty if the quantity is within it.
using MeasureSink = llvm::function_ref<void(const Finding&)>;
void measureLevel(mlir::Operation* op, const mlir::tosa::TargetEnv& target, MeasureSink take);
void checkLevel(mlir::Operation* op, const mlir::tosa::TargetEnv& target, Findings& findings);
void checkProfiles(Ops ops, const Target& target, Findings& findings);

} // namespace passlens
