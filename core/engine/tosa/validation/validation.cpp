#include "core/engine/tosa/spec_op.h"
#include "core/engine/tosa/tosa.h"
#include "core/engine/tosa/validation/checks.h"
#include "core/engine/tosa/validation/target_env.h"

namespace passlens {

void checkShapesAndErrorIfs(Ops ops, Findings& findings) {
  for (mlir::Operation* op : ops)
    for (const spec::Violation& violation : spec::violationsOf(specOpOf(op)))
      findings.add(
          op, {.message = violation.message, .cause = violation.cause, .fix = {violation.fix}});
}

Report validate(mlir::ModuleOp module, bool isValid, const TargetChoice& choice,
                const Lineage& lineage) {
  const Target target = applyChoice(targetOf(module), choice);
  Findings findings(module, lineage);
  // The ops are in the order in which MLIR's validator visits them, which matters for variables.
  std::vector<mlir::Operation*> ops;
  module->walk([&](mlir::Operation* op) {
    if (op->getName().getDialectNamespace() == "tosa")
      ops.push_back(op);
  });

  checkVariables(ops, findings);
  checkShapesAndErrorIfs(ops, findings);
  const OpSet broken = isValid ? OpSet() : checkWithVerifier(module, ops, findings);
  std::erase_if(ops, [&](mlir::Operation* op) { return broken.contains(op); });
  if (ops.empty())
    return {target, findings.take()};

  DiagnosticLog log;
  const auto environment = mlir::tosa::TargetEnv::createTargetEnvFromAttr(
      attributeOf(target, module.getContext()), module.getLoc());
  findings.addErrors(log, FindingKind::Profile);
  if (mlir::failed(environment))
    return {target, findings.take()};

  // Most models pass MLIR's validator, and then it need not run a second time.
  const Rejections rejections = isValid ? rejectionsOf(module, target, {}, findings) : Rejections();
  const OpSet illTyped =
      isValid && rejections.empty() ? OpSet() : checkWithValidator(module, broken, findings);
  for (mlir::Operation* op : ops) {
    checkConstantOperands(op, *environment, findings);
    checkLevel(op, *environment, findings);
  }
  checkProfiles(llvm::filter_to_vector(ops, [&](auto* op) { return !illTyped.contains(op); }),
                target, findings);
  // The validator never gets to see a module that does not verify.
  Findings notes(module, lineage);
  if (isValid)
    noteDifferences(ops, rejections, findings, notes);
  return {target, findings.take(), notes.take()};
}

void addObstacles(Report& report, const QList<Finding>& obstacles) {
  for (const Finding& obstacle : obstacles)
    report.findings.removeIf([&](const Finding& finding) {
      return finding.subject == obstacle.subject && finding.kind == FindingKind::Other;
    });
  report.findings += obstacles;
  std::ranges::stable_sort(report.findings, {},
                           [](const Finding& finding) { return finding.subject.source; });
}

} // namespace passlens
