#include "core/model/rewrite.h"

#include <array>

namespace passlens {
namespace {

const char* const insideMark = "rewrites";

} // namespace

QString nameOf(RewriteKind kind) {
  return std::array{"pattern", "fold", "erase"}[static_cast<size_t>(kind)];
}

QString patternNameOf(RewriteKind kind, QString debugName, const QString& opName) {
  static const QRegularExpression scopes(R"(\(anonymous namespace\)::|\{anonymous\}::|\bmlir::)");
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
  Plan plan{{.name = "before " + pass.name, .stage = insideMark}};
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

bool isInsidePass(const Plan& plan) {
  return !plan.isEmpty() && plan.first().stage == insideMark;
}

Omission Omission::of(const Rewrite& rewrite, StepIndex step) {
  const int line = rewrite.subject.source.line;
  return {rewrite.pattern, step, rewrite.subject.op,
          rewrite.opName + (line > 0 ? QString(" of line %1").arg(line) : "")};
}

QString Omission::description() const {
  return step ? QString("%1 on the %2, in step %3").arg(pattern, opTitle).arg(step->value)
              : pattern;
}

QString Omission::idleNote() const {
  return "No pass tried " + description() + ", so switching it off changed nothing.";
}

QList<Omission> omissionsIn(StepIndex step, QList<Omission> all) {
  all.removeIf([step](const Omission& omission) { return omission.step.value_or(step) != step; });
  return all;
}

} // namespace passlens
