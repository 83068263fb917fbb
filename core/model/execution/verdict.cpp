#include "core/model/execution/verdict.h"

#include "core/model/common/words.h"

namespace passlens {
namespace {

QString rewriteTextOf(const Rewrite& rewrite) {
  return QString(", in rewrite %1 (").arg(rewrite.index) + rewrite.pattern +
         (rewrite.script ? " at " + rewrite.script.title() : "") + ')';
}

} // namespace

QString Verdict::description(const Plan& plan) const {
  const QString title = QString("step %1").arg(step.value) +
                        (passDoubt.isEmpty() ? " (" + plan.value(step.value).name + ')' : "");
  if (agreement == Agreement::Unknown)
    return "No verdict, for " + title + " cannot be judged: " + reason->message + '.';
  if (agreement == Agreement::Agrees && !test.isEmpty())
    return sentence(title + " passes the test");
  if (agreement == Agreement::Agrees)
    return sentence(title + " agrees with step 0 on " +
                    (inputs.given.isEmpty() && inputs.preset == InputPreset::Edges
                         ? "edge values"
                         : inputs.description()) +
                    (entries.size() > 1 ? ", in " + counted(entries.size(), "function") : ""));
  if (step.value == 0)
    return "Step 0 differs from the expected outputs, so no pass is at fault. " +
           sentence("on " + inputs.description() + ", " + mismatch->placedDescription());
  const QString place =
      culprit.source ? QString(", at the %1 of line %2").arg(culpritName).arg(culprit.source.line)
                     : "";
  return sentence(title +
                  (!test.isEmpty() ? " is the first that fails the test"
                   : isFirst       ? " is the first that changes the result"
                                   : " differs from step 0") +
                  (entries.size() > 1 ? " of @" + entry : "") + place +
                  (rewrite ? rewriteTextOf(*rewrite) : "")) +
         ' ' + (passDoubt.isEmpty() ? "" : "No pass is named, since " + passDoubt + ". ") +
         sentence(test.isEmpty()
                      ? "on " + inputs.description() + ", " + mismatch->placedDescription()
                      : mismatch->cause);
}

} // namespace passlens
