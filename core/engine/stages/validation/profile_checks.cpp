#include "core/engine/stages/validation/checks.h"

#include <mlir/Dialect/Tosa/IR/TosaProfileCompliance.h>

namespace passlens {
namespace {

void checkRounding(mlir::tosa::RescaleOp rescale, const mlir::tosa::TargetEnv& target,
                   Findings& findings) {
  const RoundingMode mode = rescale.getRoundingMode();
  if (mode == RoundingMode::DOUBLE_ROUND && !target.allows(Extension::doubleround))
    findings.add(rescale, FindingKind::Profile, "DOUBLE_ROUND needs the doubleround extension");
  if (mode == RoundingMode::INEXACT_ROUND && !target.allows(Extension::inexactround))
    findings.add(rescale, FindingKind::Profile, "INEXACT_ROUND needs the inexactround extension");
}

} // namespace

void checkProfiles(Ops ops, const mlir::tosa::TargetEnv& target, Findings& findings) {
  TosaProfileCompliance compliance;
  DiagnosticLog log;
  for (mlir::Operation* op : ops) {
    // Each reports through a diagnostic. MLIR's validator would stop at the first.
    (void)compliance.checkProfile(op, target);
    (void)compliance.checkExtension(op, target);
    (void)compliance.checkInvalid(op);
    findings.addErrors(log, FindingKind::Profile);
    if (auto rescale = mlir::dyn_cast<mlir::tosa::RescaleOp>(op))
      checkRounding(rescale, target, findings);
  }
}

} // namespace passlens
