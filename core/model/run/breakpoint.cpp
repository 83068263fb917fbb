#include "core/model/run/breakpoint.h"

#include <unordered_set>

namespace passlens {

bool Breakpoint::isMetBy(const Step& before, const Step& step, const History& selection) const {
  switch (kind) {
  case Kind::Pattern:
    return !step.patterns.filter(name, Qt::CaseInsensitive).isEmpty();
  case Kind::OpAppears:
    return step.countOf(name) > before.countOf(name);
  case Kind::OpDisappears:
    return step.hasIr && step.countOf(name) < before.countOf(name);
  case Kind::SelectionChanges:
    return selection.isTouchedBy(step.index);
  case Kind::Diagnostic:
    break;
  }
  return !step.diagnostics.isEmpty() || step.status != StepStatus::Ok;
}

QList<int> Breakpoint::rewritesIn(const RewriteList& list, const QList<OpId>& selected) const {
  std::unordered_set<OpId> derived(selected.begin(), selected.end());
  const auto isMet = [&](const Rewrite& rewrite) {
    switch (kind) {
    case Kind::Pattern:
      return rewrite.pattern.contains(name, Qt::CaseInsensitive) ||
             !rewrite.patterns.filter(name, Qt::CaseInsensitive).isEmpty();
    case Kind::OpAppears:
      return rewrite.added.count(name) > rewrite.removed.count(name);
    case Kind::OpDisappears:
      return rewrite.added.count(name) < rewrite.removed.count(name);
    case Kind::SelectionChanges:
      if (derived.contains(rewrite.subject.op))
        derived.insert(rewrite.made.begin(), rewrite.made.end());
      return std::ranges::any_of(rewrite.touched, [&](OpId op) { return derived.contains(op); });
    case Kind::Diagnostic:
      break;
    }
    return !rewrite.diagnostics.isEmpty();
  };
  QList<int> indices;
  for (const Rewrite& rewrite : list.rewrites)
    if (isMet(rewrite))
      indices += rewrite.index;
  return indices;
}

} // namespace passlens
