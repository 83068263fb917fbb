#include "core/engine/stages/validation/checks.h"

#include <mlir/Dialect/Tosa/IR/TosaProfileCompliance.h>
#include <mlir/IR/TypeUtilities.h>

#include <map>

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

/// All that the compliance tables are asked about.
std::vector<const void*> signatureOf(mlir::Operation* op) {
  std::vector<const void*> signature{op->getName().getAsOpaquePointer()};
  for (const mlir::TypeRange types :
       {mlir::TypeRange(op->getOperands()), mlir::TypeRange(op->getResults())})
    for (const mlir::Type type : types)
      signature.push_back(mlir::getElementTypeOrSelf(type).getAsOpaquePointer());
  for (const char* name : {"acc_type", "type"})
    signature.push_back(op->getAttr(name).getAsOpaquePointer());
  return signature;
}

} // namespace

void checkProfiles(Ops ops, const mlir::tosa::TargetEnv& target, Findings& findings) {
  TosaProfileCompliance compliance;
  DiagnosticLog log;
  // Each look-up copies a whole table, and a model has few signatures.
  std::map<std::vector<const void*>, std::vector<DiagnosticLog::Entry>> verdicts;
  for (mlir::Operation* op : ops) {
    const auto [verdict, isNew] = verdicts.try_emplace(signatureOf(op));
    if (isNew) {
      // Each reports through a diagnostic. MLIR's validator would stop at the first.
      (void)compliance.checkProfile(op, target);
      (void)compliance.checkExtension(op, target);
      (void)compliance.checkInvalid(op);
      verdict->second = log.takeErrors();
    }
    for (const DiagnosticLog::Entry& error : verdict->second)
      findings.add(op, FindingKind::Profile, error.message);
    if (auto rescale = mlir::dyn_cast<mlir::tosa::RescaleOp>(op))
      checkRounding(rescale, target, findings);
  }
}

} // namespace passlens
