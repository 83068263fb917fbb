#include "core/engine/sources/recorded_values.h"

#include "core/engine/ir/diagnostics.h"
#include "core/engine/ir/qt_strings.h"

namespace passlens {

void setOpCounts(Step& step, const OpCounts& counts) {
  step.hasIr = true;
  step.ops = counts.total;
  step.traced = counts.traced;
  for (const auto& [name, count] : counts.byName)
    step.opCounts += {opNameOf(name), count};
  std::ranges::sort(step.opCounts, {}, &OpCount::name);
}

QString patternNameOf(const Attempt& attempt) {
  return patternNameOf(attempt.kind, toQString(attempt.debugName), opNameOf(*attempt.opName));
}

Rewrite rewriteOf(const Attempt& attempt, OpId op, const Lineage& lineage) {
  Rewrite rewrite{.kind = attempt.kind,
                  .pattern = patternNameOf(attempt),
                  .opName = opNameOf(*attempt.opName),
                  .subject = {op, lineage.knows(op) ? lineage.subjectOf(op).source : Position()}};
  if (attempt.kind == RewriteKind::Transform) {
    rewrite.opName = lineage.knows(op) ? opNameOf(lineage.lifetimeOf(op).name) : "";
    rewrite.script = placeOf(attempt.location);
  }
  return rewrite;
}

void addPartsOfTransform(Rewrite& rewrite, const RewriteLog::Event& event) {
  // An op fails once for each op of its handle.
  QStringList reasons = toQString(event.failure).split('\n', Qt::SkipEmptyParts);
  reasons.removeDuplicates();
  rewrite.reason = reasons.join("; ").simplified();
  for (const RewriteLog::Handle& handle : event.handles)
    rewrite.handles +=
        {placeOf(handle.location), handle.result, toQList(handle.ops), toQString(handle.text)};
  llvm::DenseSet<Attempt::Key> seen;
  for (const Attempt& pattern : event.patterns)
    if (seen.insert(pattern.key()).second)
      rewrite.patterns += patternNameOf(pattern);
  rewrite.patterns.removeDuplicates();
}

QList<PatternTally> talliesOf(const RewriteLog& log) {
  QList<PatternTally> tallies;
  for (const auto& [key, tally] : log.tallies())
    // Folds that never applied are left out, since the driver tries to fold every op.
    if (tally.tries > 0 && (tally.successes > 0 || tally.attempt.kind != RewriteKind::Fold))
      tallies += {patternNameOf(tally.attempt), tally.tries, tally.successes,
                  std::chrono::duration<double, std::milli>(tally.time).count()};
  return summedByName(tallies);
}

QList<Rewrite> triesIn(const RewriteLog& log, const Lineage& lineage, OpId only) {
  QList<Rewrite> tries;
  for (int applied = 0; const RewriteLog::Try& tried : log.tries()) {
    if (only != OpId::None && tried.op != only)
      continue;
    tries += rewriteOf(tried.attempt, tried.op, lineage);
    tries.last().reason = toQString(tried.reason).simplified();
    tries.last().index = tried.event && !log.events()[*tried.event].isRolledBack ? ++applied : 0;
  }
  return tries;
}

std::function<bool(const Attempt&, OpId)> disablerOf(const QList<DisabledPattern>& all,
                                                     StepIndex step, QList<int>* met) {
  QList<int> inStep;
  for (int index = 0; index < all.size(); ++index)
    if (all[index].step.value_or(step) == step)
      inStep += index;
  if (inStep.isEmpty())
    return {};
  return [all, inStep, met, names = llvm::DenseMap<Attempt::Key, QString>()](const Attempt& attempt,
                                                                             OpId op) mutable {
    QString& name = names[attempt.key()];
    if (name.isEmpty())
      name = patternNameOf(attempt);
    bool isDisabled = false;
    for (const int index : inStep) {
      if (all[index].pattern != name || (all[index].op != OpId::None && all[index].op != op))
        continue;
      isDisabled = true;
      if (met && !met->contains(index))
        *met += index;
    }
    return isDisabled;
  };
}

} // namespace passlens
