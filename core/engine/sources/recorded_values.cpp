#include "core/engine/sources/recorded_values.h"

#include "core/engine/ir/qt_strings.h"

#include <QMap>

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
  return {.kind = attempt.kind,
          .pattern = patternNameOf(attempt),
          .opName = opNameOf(*attempt.opName),
          .subject = {op, lineage.knows(op) ? lineage.subjectOf(op).source : Position()}};
}

QList<PatternTally> talliesOf(const RewriteLog& log) {
  QMap<QString, PatternTally> byName;
  for (const auto& [key, tally] : log.tallies()) {
    // Folds that never applied are left out, since the driver tries to fold every op.
    if (tally.tries == 0 || (tally.successes == 0 && tally.attempt.kind == RewriteKind::Fold))
      continue;
    const QString name = patternNameOf(tally.attempt);
    PatternTally& sum = byName[name];
    sum = {name, sum.tries + tally.tries, sum.successes + tally.successes,
           sum.milliseconds + std::chrono::duration<double, std::milli>(tally.time).count()};
  }
  QList<PatternTally> tallies = byName.values();
  std::ranges::stable_sort(tallies, std::greater(), &PatternTally::milliseconds);
  return tallies;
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
