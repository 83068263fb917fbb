#include "core/client/analysis/blame.h"

#include "core/client/analysis/log_verdict.h"
#include "core/client/analysis/rewrite_blame.h"
#include "core/model/execution/culprit.h"

namespace passlens {
namespace {

/// Ranks the verdicts of several rounds. A round that fails at step 0 says least about the passes.
int weightOf(const Verdict& verdict) {
  if (verdict.agreement == Agreement::Unknown)
    return verdict.step.value > 0 ? 2 : 0;
  return verdict.agreement == Agreement::Differs ? 3 : 1;
}

bool isAnotherRoundUseful(const Verdict& verdict, const Evidence& evidence, bool hasAgreed) {
  const Execution& reference = evidence.executions.at({});
  // A wrong request is wrong in every round.
  if (reference.signature.parameters.isEmpty() ||
      (verdict.reason && verdict.reason->fault != Fault::Engine))
    return false;
  if (verdict.inputs.preset == InputPreset::Edges)
    return true;
  const bool isFirst = verdict.inputs.round == 0;
  if (!reference.isInterpreted() && verdict.inputs.randomRound() == RandomRound::SmallValues)
    return false;
  if (!hasAgreed)
    return !isFirst || reference.isUndefined || (!flawOf(reference) && verdict.compared == 0);
  // Other inputs take other branches. A slow program gets only the round of wide integers.
  constexpr double mostMillisecondsOfQuickRound = 50;
  double milliseconds = 0;
  for (const auto& [step, execution] : evidence.executions)
    milliseconds += execution.isInterpreted() ? execution.milliseconds : HUGE_VAL;
  const bool hasWideIntegers =
      std::ranges::any_of(reference.signature.parameters, [](const Parameter& parameter) {
        return !parameter.type.isFloat() && parameter.type.bits > 8;
      });
  return reference.isInterpreted() &&
         (milliseconds < mostMillisecondsOfQuickRound || (isFirst && hasWideIntegers));
}

} // namespace

Blame::Blame(std::shared_ptr<Session> session, Executor& executor, RunSetup setup)
    : session_(std::move(session)), executor_(executor), setup_(std::move(setup)) {}

Task<QStringList> Blame::entriesToJudge(EntryKind kind) {
  if (!setup_.entry.isEmpty() || !setup_.inputs.given.isEmpty())
    co_return QStringList();
  const auto entries = co_await session_->ask(protocol::AskEntries{.kind = kind});
  co_return entries ? *entries : QStringList();
}

Task<Verdict> Blame::judgeFunction(bool isHelper) {
  std::optional<std::pair<Verdict, std::shared_ptr<StepSearch>>> weightiest;
  bool hasAgreed = false;
  for (int round = 0; round < setup_.inputs.roundCount(); ++round) {
    setup_.inputs.round = round;
    // Made-up arguments may break what a helper relies on, and wide integers may make a loop
    // endless. Only the interpreter notices either.
    const bool isWide = setup_.inputs.preset == InputPreset::Random &&
                        setup_.inputs.randomRound() == RandomRound::WideIntegers;
    search_ = std::make_shared<StepSearch>(session_, executor_, setup_, candidatesOf(*session_));
    search_->onProgress = onProgress;
    const Verdict verdict =
        co_await search_->run(isHelper || isWide ? Runner::Interpreter : Runner::Any, true);
    if (!weightiest || weightOf(verdict) > weightOf(weightiest->first))
      weightiest = {verdict, search_};
    hasAgreed |= verdict.agreement == Agreement::Agrees;
    if (verdict.agreement == Agreement::Differs ||
        !isAnotherRoundUseful(verdict, evidence(), hasAgreed))
      break;
  }
  search_ = weightiest->second;
  co_return weightiest->first;
}

Task<Verdict> Blame::findWrongStep() {
  if (setup_.test.isEmpty())
    co_return co_await findByExecuting();
  testSearch_.emplace(session_, setup_.test).onProgress = onProgress;
  Verdict verdict = co_await testSearch_->findStep(candidatesOf(*session_));
  co_await testSearch_->findRewrite(verdict);
  co_return verdict;
}

Task<Verdict> Blame::findByExecuting() {
  QStringList entries = co_await entriesToJudge(EntryKind::Public);
  QStringList uncalled{setup_.entry};
  if (entries.size() > 1)
    uncalled = co_await entriesToJudge(EntryKind::Uncalled);
  else
    entries = uncalled;
  std::ranges::stable_partition(entries,
                                [&](const QString& entry) { return uncalled.contains(entry); });

  std::optional<std::pair<Verdict, std::shared_ptr<StepSearch>>> weightiest;
  QStringList judged;
  QStringList notes;
  for (const QString& entry : entries) {
    setup_.entry = entry;
    const Verdict verdict = co_await judgeFunction(!uncalled.contains(entry) && !judged.isEmpty());
    if (weightOf(verdict) > 0)
      judged += verdict.entry;
    else if (entries.size() > 1 && notes.size() < 5)
      notes += QString("@%1 was not judged: %2.").arg(entry, verdict.reason->message);
    if (!weightiest || weightOf(verdict) > weightOf(weightiest->first))
      weightiest = {verdict, search_};
    if (verdict.agreement == Agreement::Differs)
      break;
  }
  Verdict verdict = weightiest->first;
  search_ = weightiest->second;
  setup_ = search_->setup();
  onProgress();
  verdict.entries = judged;
  verdict.notes += notes;
  if (!session_->inputInfo().source.parsesSteps)
    verdict = co_await limitedToLog(verdict, session_, evidence());
  if (verdict.agreement == Agreement::Differs && verdict.step.value > 0) {
    co_await findOp(verdict);
    co_await findRewrite(verdict);
  }
  co_return verdict;
}

Task<> Blame::findOp(Verdict& verdict) {
  // Compiled code that has crashed or never ended has no values to sweep.
  if (const Execution& wrong = evidence().executions.at(verdict.step);
      wrong.failure && !wrong.isInterpreted())
    co_return;
  const std::shared_ptr<const Sweeps> sweeps =
      co_await search_->judge().sweep(session_, verdict.step);
  if (!sweeps->before.failure)
    verdict = co_await inBackground([verdict, sweeps] {
      Verdict named = verdict;
      findCulprit(named, *sweeps);
      return named;
    });

  // The user knows the op by the name that it has in their file.
  const auto origin =
      co_await session_->ask(protocol::AskHistory{{}, {.source = verdict.culprit.source}});
  if (origin && verdict.culprit.source && !origin->relatives.isEmpty())
    verdict.culpritName = std::ranges::max(origin->relatives, {}, &Relative::priority).name;
}

Task<> Blame::findRewrite(Verdict& verdict) {
  if (!session_->canEnter(verdict.step))
    co_return;
  verdict.rewrite = co_await findWrongRewrite(session_->into(verdict.step), verdict.culprit.op,
                                              executor_, setup_, search_->judge());
  // Of an op and the op that it was folded into, only a sweep knows which has the wrong value. A
  // transform op's subject is its target, which may be a whole function.
  if (verdict.rewrite && !verdict.firstWrongValue && verdict.rewrite->subject.source &&
      !(verdict.rewrite->script && verdict.culprit.source)) {
    verdict.culprit = verdict.rewrite->subject;
    verdict.culpritName = verdict.rewrite->opName;
  }
}

} // namespace passlens
