#include "core/model/execution/verdict.h"

#include "core/model/common/words.h"

#include <unordered_set>

namespace passlens {

QString Mismatch::description() const {
  if (!comparison.isSameShape)
    return QString("its shape is %1, not %2").arg(textOf(observed.shape), textOf(expected.shape));
  const qint64 worst = comparison.worst;
  const QString values = QString("%1, not %2").arg(observed.textAt(worst), expected.textAt(worst));
  if (expected.rank() == 0)
    return "it is " + values;
  return QString("element %1 is %2 (%3 of %4 wrong)")
      .arg(textOf(positionOf(worst, expected.shape)), values, grouped(comparison.wrongCount),
           grouped(expected.count()));
}

std::optional<Mismatch> firstMismatch(const Execution& expected, const Execution& observed,
                                      const Tolerance& tolerance, const Execution& jittered) {
  for (int output = 0; output < expected.outputs.size(); ++output) {
    Mismatch mismatch{output, expected.outputs[output].tensor,
                      observed.outputs.value(output).tensor};
    const auto shaken = output < jittered.outputs.size()
                            ? std::optional(jittered.outputs[output].tensor)
                            : std::nullopt;
    mismatch.comparison =
        Allowance(mismatch.expected, tolerance, shaken).compare(mismatch.observed);
    if (!mismatch.comparison.agrees())
      return mismatch;
  }
  return std::nullopt;
}

QString Verdict::description(const Plan& plan) const {
  const QString title = QString("step %1 (%2)").arg(step.value).arg(plan.value(step.value).name);
  if (agreement == Agreement::Unknown)
    return "No verdict, for " + title + " cannot be judged: " + reason->message + '.';
  if (agreement == Agreement::Agrees)
    return sentence(title + " agrees with step 0 on " +
                    (inputs.roundCount() > 1 ? "edge values" : inputs.description()));
  const QString place =
      culprit.source ? QString(", at the %1 of line %2").arg(culpritName).arg(culprit.source.line)
                     : "";
  return sentence(title + " is the first that changes the result" + place +
                  (rewrite
                       ? QString(", in rewrite %1 (%2)").arg(rewrite->index).arg(rewrite->pattern)
                       : "")) +
         ' ' +
         sentence(QString("on %1, in result %2, %3")
                      .arg(inputs.description(), QString::number(mismatch->output),
                           mismatch->description()));
}

void findCulprit(Verdict& verdict, const Execution& before, const Execution& after,
                 const Listing& listing, const Tolerance& tolerance) {
  const OpFinder ops(listing);
  std::unordered_set<OpId> withDerivedOps;
  for (const ListedOp& op : listing.ops)
    withDerivedOps.insert(op.ancestors.begin(), op.ancestors.end());
  std::unordered_map<OpId, std::vector<const CapturedValue*>> derivedValues;
  for (const CapturedValue& value : after.probed)
    if (const ListedOp* op = ops.find(value.subject.op))
      for (const OpId id : op->ancestors + QList{op->id})
        derivedValues[id].push_back(&value);
  std::unordered_map<OpId, std::vector<const CapturedValue*>> ownValues;
  for (const CapturedValue& value : before.probed)
    ownValues[value.subject.op].push_back(&value);

  const CapturedValue* culprit = &before.outputs.at(verdict.mismatch->output);
  for (const CapturedValue& value : before.probed) {
    // An op's values are compared with its derived ops' last values of equal shape and bit width.
    std::vector<const CapturedValue*> derived = derivedValues[value.subject.op];
    std::erase_if(derived, [&](const CapturedValue* derivedOp) {
      return derivedOp->tensor.shape != value.tensor.shape ||
             derivedOp->tensor.type.bits != value.tensor.type.bits;
    });
    const Allowance allowance(value.tensor, tolerance);
    const auto candidates =
        std::span(derived).last(std::min(derived.size(), ownValues[value.subject.op].size()));
    if (candidates.empty() || std::ranges::any_of(candidates, [&](const CapturedValue* derivedOp) {
          return allowance.compare(derivedOp->tensor).agrees();
        }))
      continue;
    verdict.firstWrongValue = {0, value.tensor, derived.back()->tensor,
                               allowance.compare(derived.back()->tensor)};
    culprit = &value;
    // If the pass kept this op, the blame goes to an operand's producer that was folded away.
    for (const OpId feeder : ops.find(value.subject.op) ? value.feeders : QList<OpId>())
      if (!ops.find(feeder) && !ownValues[feeder].empty() &&
          (!withDerivedOps.contains(feeder) || derivedValues[feeder].empty()))
        culprit = ownValues[feeder].front();
    break;
  }
  verdict.culprit = culprit->subject;
  verdict.culpritName = culprit->opName;
}

} // namespace passlens
