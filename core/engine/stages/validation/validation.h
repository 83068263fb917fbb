#pragma once

#include "core/engine/record/lineage.h"
#include "core/model/finding.h"

namespace passlens {

/// Every way in which the ops of a module break the specification's rules for a TOSA target, and
/// where `tosa-validate{strict-op-spec-alignment}` decides otherwise. In a module that does not
/// verify, the verifier's errors are findings too, and the ops that do verify are still checked.
Report validate(mlir::ModuleOp module, bool isValid, const TargetChoice& choice,
                const Lineage& lineage);

/// Adds what an upgrade could not do, in place of the verifier's errors on the same ops.
void addObstacles(Report& report, const QList<Finding>& obstacles);

} // namespace passlens
