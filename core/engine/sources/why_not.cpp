#include "core/engine/sources/why_not.h"

#include "core/engine/passes/planner.h"
#include "core/engine/sources/recorded_values.h"

namespace passlens {

QList<Rewrite> whyNot(OpId op, const Snapshot& before, StepIndex step, const PassSpec& pass,
                      const QList<DisabledPattern>& disabledPatterns, const Lineage& lineage) {
  const mlir::OwningOpRef<mlir::ModuleOp> clone = before.module().clone();
  mlir::Operation* subject = Lineage::find(*clone, op);
  if (!subject)
    return {};
  OpTracker tracker(lineage.sourceFinder(), *clone);
  RewriteLog log(tracker, {before.nextId, disablerOf(disabledPatterns, step), /*keepsTries=*/true});
  const SideReplay aside;
  log.watch([&] { runOnThisThread(pass, *clone, subject); });
  QList<Rewrite> refusals;
  for (const Rewrite& tried : triesIn(log, lineage, op))
    if (tried.index == 0 && !refusals.contains(tried))
      refusals += tried;
  return refusals;
}

void explainFailures(Step& step, const Snapshot& before, const PassSpec& pass,
                     const QList<DisabledPattern>& disabledPatterns, const Lineage& lineage) {
  // Each explanation costs a run of the pass on one function.
  constexpr int mostExplained = 8;
  QList<Diagnostic> explained;
  for (int count = 0; const Diagnostic& error : step.diagnostics) {
    explained += error;
    if (!error.message.contains("failed to legalize operation") || count++ >= mostExplained ||
        error.subject.op == OpId::None)
      continue;
    const QList<Rewrite> refusals =
        whyNot(error.subject.op, before, step.index, pass, disabledPatterns, lineage);
    for (const Rewrite& refusal : refusals)
      explained += {Severity::Note, error.subject, refusal.refusalText()};
    if (refusals.isEmpty() && lineage.lifetimeOf(error.subject.op).bornIn < step.index)
      explained += {Severity::Note, error.subject, "the pass has no pattern for this op"};
  }
  step.diagnostics = explained;
}

} // namespace passlens
