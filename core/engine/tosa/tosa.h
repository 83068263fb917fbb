#pragma once

// This header declares all that TOSA adds to the engine. Other folders include only this one.

#include "core/engine/execute/host_ops.h"
#include "core/engine/figures/pass_figures.h"
#include "core/engine/load/input.h"
#include "core/model/tosa/level_usage.h"

#include <mlir/Pass/Pass.h>

namespace passlens {

// Loading.

/// Reads a file again through the upgrade rules, if it is TOSA of another release than MLIR 22.
Result<Input> upgradeIfNeeded(Input input, const QString& fileName, const QByteArray& source,
                              const LoadOptions& options);

// Passes.

/// Creates swap-slice-of-pad, for which libMLIR has the pattern but no pass. It loads the same
/// dialects as mlir-opt's test pass, so that `canonicalize` behaves the same with either.
std::unique_ptr<mlir::Pass> createSwapSliceOfPadPass();
/// Returns the passes of one of `presetNames()`, chosen to suit `module`, which may be null.
QList<PassSpec> presetPasses(const QString& preset, mlir::ModuleOp module);

// Validation.

/// Reports every violation of the specification's rules for a TOSA target, and notes where
/// `tosa-validate{strict-op-spec-alignment}` decides otherwise. In a module that does not verify,
/// the verifier's errors are findings too, and the ops that do verify are still checked.
Report validate(mlir::ModuleOp module, bool isValid, const TargetChoice& choice,
                const Lineage& lineage);
/// Adds what an upgrade could not do, in place of the verifier's errors on the same ops.
void addObstacles(Report& report, const QList<Finding>& obstacles);
/// Measures the level usage of all TOSA ops in a module, or of one op. The ops must verify.
LevelUsage levelUsageOf(mlir::Operation* root, const TargetChoice& choice, const Lineage& lineage);

// Figures.

bool hasValidationFigure(mlir::Operation* op);
/// Draws an op's validation. In IR that does not verify, the figure shows only the broken rules.
Figure validationFigureOf(mlir::Operation* op, bool verifies, const TargetChoice& target,
                          const Lineage& lineage);
extern const PassFigures decompositionFigures;
extern const PassFigures padFoldingFigures;

// Execution.

/// Returns the reference's rule for a TOSA op, or none for control flow and variables.
HostRule statelessTosaRuleFor(mlir::Operation* op);
/// Returns how far the specification lets each element of each result be off, given how far those
/// of the operands may be. An empty list of bounds means that all are 0.
QList<Reals> tosaBoundsOf(mlir::Operation* op, const QList<Tensor>& operands,
                          const QList<Reals>& operandBounds, const QList<Tensor>& results);
/// Computes one element of a tosa.apply_scale.
qint64 appliedScale(mlir::Operation* op, qint64 value, qint64 multiplier, qint64 shift);
/// Gives the variables their first values, and removes their declarations.
void declareVariables(mlir::ModuleOp module, Glue& glue);
/// Whether the runtime executes an op: it is a TOSA op or a marker.
bool isHostOp(mlir::Operation* op, const HostOps& hostOps);
/// Replaces every TOSA op and every marker by a call to the runtime, so that no pass of MLIR's ever
/// sees TOSA.
void replaceByHostCalls(mlir::ModuleOp module, HostOps& hostOps, Glue& glue);

} // namespace passlens
