#include "core/model/run/rewrite.h"

#include <QMap>

#include <array>

namespace passlens {

QString nameOf(RewriteKind kind) {
  return std::array{"pattern", "fold", "erase", "transform"}[static_cast<size_t>(kind)];
}

QString patternNameOf(RewriteKind kind, QString debugName, const QString& opName) {
  static const QRegularExpression scopes(R"(\(anonymous namespace\)::|\{anonymous\}::|\bmlir::)");
  if (kind == RewriteKind::Transform)
    return opName;
  if (kind != RewriteKind::Pattern)
    return nameOf(kind) + " of " + opName;
  if (debugName.isEmpty() || debugName.endsWith("FnPattern"))
    return "unnamed pattern of " + opName;
  return debugName.remove(scopes);
}

QString Rewrite::refusalText() const {
  return pattern + (reason.isEmpty() ? " gave no reason" : ": " + reason);
}

Plan RewriteList::plan() const {
  Plan plan{{.name = "before " + pass.name}};
  for (const Rewrite& rewrite : rewrites)
    plan += PassSpec{rewrite.pattern};
  return plan << PassSpec{"end of " + pass.name};
}

QList<Step> RewriteList::steps() const {
  QList<Step> steps{{.hasIr = true}};
  for (const Rewrite& rewrite : rewrites)
    steps += {.index = {rewrite.index},
              .hasIr = true,
              .changed = true,
              .diagnostics = rewrite.diagnostics};
  steps += end;
  steps.last().index = {static_cast<int>(rewrites.size()) + 1};
  return steps;
}

DisabledPattern DisabledPattern::of(const Rewrite& rewrite, StepIndex step) {
  const int line = rewrite.subject.source.line;
  return {rewrite.pattern, step, rewrite.subject.op,
          rewrite.opName + (line > 0 ? QString(" of line %1").arg(line) : "")};
}

QString DisabledPattern::description() const {
  return step ? QString("%1 on the %2, in step %3").arg(pattern, opTitle).arg(step->value)
              : pattern;
}

QString DisabledPattern::unusedNote() const {
  return "No pass tried " + description() + ", so switching it off changed nothing.";
}

QList<PatternTally> summedByName(const QList<PatternTally>& tallies) {
  QMap<QString, PatternTally> byName;
  for (const PatternTally& tally : tallies) {
    PatternTally& sum = byName[tally.pattern];
    sum = {tally.pattern, sum.tries + tally.tries, sum.successes + tally.successes,
           sum.milliseconds + tally.milliseconds};
  }
  QList<PatternTally> sums = byName.values();
  std::ranges::stable_sort(sums, std::greater(), &PatternTally::milliseconds);
  return sums;
}

} // namespace passlens
