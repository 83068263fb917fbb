#include "core/client/analysis/log_verdict.h"

#include <QSet>

namespace passlens {
namespace {

Verdict withdrawn(Verdict verdict, StepIndex step, const QString& reason) {
  verdict.agreement = Agreement::Unknown;
  verdict.step = step;
  verdict.reason = Error{reason, Fault::Engine};
  verdict.mismatch.reset();
  verdict.tolerance.clear();
  verdict.culprit = {};
  return verdict;
}

/// These passes only remove and move ops, and `canonicalize` lowers no dialect to others. A step
/// that does more has the changes of passes that were not dumped.
bool exceedsItsPass(const Step& before, const Step& after, const PassSpec& pass) {
  if (!after.changed || after.doubts.isChangeUnknown || after.base || pass.parent)
    return false;
  if (QStringList{"cse", "symbol-dce", "loop-invariant-code-motion"}.contains(pass.name))
    return std::ranges::any_of(tallyOps(before, after),
                               [](const OpTally& tally) { return tally.change > 0; });
  const auto dialectsOf = [](const Step& step) {
    QSet<QString> dialects;
    for (const OpCount& kind : step.opCounts)
      dialects += kind.name.section('.', 0, 0);
    return dialects;
  };
  return pass.name == "canonicalize" && (dialectsOf(after) - dialectsOf(before)).size() > 1 &&
         !(dialectsOf(before) - dialectsOf(after)).isEmpty();
}

QString doubtOfPass(const Session& log, StepIndex step) {
  const QList<Step>& steps = log.steps();
  if (!steps[step.value].doubts.pass.isEmpty())
    return steps[step.value].doubts.pass;
  if (steps[step.value].base)
    return "the dumps before it could not be executed, since they are not of the whole module";
  for (int index = 1; index < steps.size(); ++index)
    if (const PassSpec& pass = log.plan()[index];
        (index == step.value || pass.scope.isEmpty()) && !steps[step.value].doubts.hasBothSides &&
        exceedsItsPass(steps[index - 1], steps[index], pass))
      return QString("step %1 has ops that %2 does not make, so the log lacks dumps of some passes")
          .arg(index)
          .arg(pass.name);
  return {};
}

} // namespace

Task<Verdict> limitedToLog(Verdict verdict, std::shared_ptr<Session> log, Evidence evidence) {
  const Doubts start = log->steps()[0].doubts;
  if (start.lacksInput)
    verdict.notes += "The log lacks the input, so its first pass was not judged. "
                     "--mlir-print-ir-before-all would dump the input.";
  if (verdict.agreement == Agreement::Agrees && candidatesOf(*log).size() == 1 &&
      log->inputInfo().source.isLog())
    co_return withdrawn(verdict, {},
                        start.lacksInput
                            ? "the log lacks the input, and no later step changes anything"
                            : "no later step of the log changes anything");
  if (verdict.agreement == Agreement::Agrees && start.isPartial) {
    const auto first = co_await log->ask(protocol::AskEntries{{}, EntryKind::Public});
    const auto last =
        co_await log->ask(protocol::AskEntries{candidatesOf(*log).back(), EntryKind::Public});
    for (const QString& entry : first&& last ? *last : QStringList())
      if (!first->contains(entry) && !entry.startsWith("_mlir_ciface_"))
        co_return withdrawn(
            verdict, {},
            QString("the first dumps lack @%1, and the functions that they have agree").arg(entry));
  }
  if (verdict.agreement != Agreement::Differs || verdict.step.value == 0)
    co_return verdict;
  if (evidence.executions.at({}).hasMadeUpWeights ||
      evidence.executions.at(verdict.step).hasMadeUpWeights)
    co_return withdrawn(verdict, verdict.step,
                        "its result differs, but on made-up weights, which prove nothing if a pass "
                        "has folded the real ones");
  if (log->inputInfo().source.isLog())
    verdict.passDoubt = doubtOfPass(*log, verdict.step);
  co_return verdict;
}

} // namespace passlens
