#include "core/client/analysis/run_comparison.h"

#include "core/client/analysis/step_search.h"
#include "core/model/common/words.h"

namespace passlens {

namespace {

/// Tells whether a pair has the same IR without printing it. Returns nullopt if it must be printed.
std::optional<bool> isPlainlySame(const RunComparison& comparison, qsizetype row) {
  const StepPair& pair = comparison.pairs[row];
  const Step& before = comparison.stepOf(pair, Side::Before);
  const Step& after = comparison.stepOf(pair, Side::After);
  if (!before.hasIr || !after.hasIr)
    return before.status == after.status;
  if (before.opCounts != after.opCounts || before.stopsRun() != after.stopsRun())
    return false;
  if (row == 0)
    return true;
  const bool hasChange =
      (pair.hasPass.before && before.changed) || (pair.hasPass.after && after.changed);
  return hasChange ? std::nullopt : comparison.pairs[row - 1].isSame;
}

Error errorOn(Side side, const Error& error) {
  return {nameOf(side) + ": " + error.message, error.fault};
}

/// Two pipelines may round differently. Both are right if each stays within the ops' bounds.
Task<Judgement> judgeEnds(Executor& executor, Both<std::shared_ptr<Session>> sessions,
                          Both<Execution> executions, RunSetup setup) {
  setup.expected.clear();
  Judge judge(executor, sessions.before, sessions.before->steps().last().index, setup,
              executions.before);
  Judgement judgement = co_await judge.screen(executions.after);
  if (!judgement.isSuspicion)
    co_return judgement;
  Both<Agreement> withInput;
  for (const Side side : bothSides) {
    StepSearch search(sessions[side], executor, setup, candidatesOf(*sessions[side]));
    withInput[side] = (co_await search.run(Runner::Any, false)).agreement;
  }
  if (withInput.before == Agreement::Agrees && withInput.after == Agreement::Agrees)
    co_return Judgement{Agreement::Agrees};
  if (withInput.before != withInput.after && withInput.before != Agreement::Unknown &&
      withInput.after != Agreement::Unknown)
    co_return judgement;
  co_return co_await judge.judgeByTypes(executions.after, "neither side is known to be right");
}

} // namespace

QString nameOf(Side side) {
  return side == Side::Before ? "A" : "B";
}

QString ResultComparison::description() const {
  if (reason)
    return "The results cannot be compared: " + reason->message + '.';
  const auto timeOn = [this](Side side) {
    return milliseconds[side] < 1 ? QString("%1 µs").arg(qRound(milliseconds[side] * 1000))
                                  : duration(milliseconds[side]);
  };
  const QString times =
      QString("A ran in %1, and B in %2.").arg(timeOn(Side::Before), timeOn(Side::After));
  return mismatch ? QString("The results differ on %1: %2. %3")
                        .arg(inputs.description(), mismatch->placedDescription("B's "),
                             milliseconds.after > 0 ? times : "")
                        .trimmed()
                  : QString("The results agree on %1. %2").arg(inputs.description(), times);
}

const Step& RunComparison::stepOf(const StepPair& pair, Side side) const {
  return sessions[side]->steps()[pair.steps[side].value];
}

const PassSpec& RunComparison::passOf(const StepPair& pair, Side side) const {
  return sessions[side]->plan()[pair.steps[side].value];
}

std::optional<int> RunComparison::firstDifference() const {
  const auto first = std::ranges::find(pairs, std::optional(false), &StepPair::isSame);
  return first == pairs.end() ? std::nullopt : std::optional<int>(first - pairs.begin());
}

double RunComparison::milliseconds(Side side) const {
  double sum = 0;
  for (const Step& step : sessions[side]->steps().sliced(1))
    sum += step.milliseconds;
  return sum;
}

QString RunComparison::description() const {
  QStringList places;
  QStringList ends;
  const std::optional<int> first = firstDifference();
  for (const Side side : bothSides) {
    if (first && pairs[*first].hasPass[side])
      places += QString("%1's step %2 (%3)")
                    .arg(nameOf(side))
                    .arg(pairs[*first].steps[side].value)
                    .arg(passOf(pairs[*first], side).name);
    const Step& last = sessions[side]->steps().last();
    ends += last.stopsRun()
                ? QString("%1 stops at step %2 (%3)")
                      .arg(nameOf(side))
                      .arg(last.index.value)
                      .arg(nameOf(last.status))
                : QString("%1 ends with %2 after %3")
                      .arg(nameOf(side), counted(last.ops, "op"), duration(milliseconds(side)));
  }
  const QString start =
      !first ? "The IR is the same at every step"
             : "The IR first differs at " + places.join(" and ") +
                   (*pairs.last().isSame ? ", and is the same again at the end" : "");
  return start + ". " + ends.join(", and ") + '.';
}

protocol::Run baselineRequestFor(const Session& run, const Pipeline& baseline) {
  protocol::Run request = run.request();
  request.config = request.config.withPipeline(baseline);
  return request;
}

Task<Result<RunComparison>> compareRuns(Both<std::shared_ptr<Session>> sessions) {
  Both<Plan> plans;
  for (const Side side : bothSides) {
    Session& run = *sessions[side];
    co_await run.untilEnded();
    if (run.refusal())
      co_return errorOn(side, *run.refusal());
    if (run.steps().isEmpty() ||
        (run.steps().size() < run.plan().size() && !run.steps().last().stopsRun()))
      co_return Error{nameOf(side) + " was stopped before its last pass"};
    plans[side] = run.plan().first(run.steps().size());
  }

  RunComparison comparison{sessions, pairSteps(plans.before, plans.after)};
  for (qsizetype row = 0; row < comparison.pairs.size(); ++row) {
    StepPair& pair = comparison.pairs[row];
    pair.isSame = isPlainlySame(comparison, row);
    if (pair.isSame)
      continue;
    Both<QByteArray> texts;
    for (const Side side : bothSides) {
      const auto listing = co_await sessions[side]->ask(protocol::AskListing{pair.steps[side]});
      if (!listing)
        co_return listing.error();
      texts[side] = listing->text;
    }
    pair.isSame = texts.before == texts.after;
  }
  co_return comparison;
}

Task<ResultComparison> compareResults(Both<std::shared_ptr<Session>> sessions, RunSetup setup) {
  Executor executor;
  // The window listens only to the user's own run, so the baseline's refusals are passed on to it.
  if (sessions.before != sessions.after)
    QObject::connect(sessions.before.get(), &Session::sandboxRefused, &executor,
                     [&](const QString& call) { emit sessions.after->sandboxRefused(call); });
  Both<Execution> executions;
  for (const Side side : bothSides) {
    const Step last = sessions[side]->steps().last();
    if (last.stopsRun())
      co_return ResultComparison{
          .reason = errorOn(side, {QString("step %1 stopped the run").arg(last.index.value),
                                   last.killedEngine() ? Fault::Engine : Fault::Ir})};
    executions[side] = co_await executor.execute(sessions[side], last.index, setup);
    const bool mayDiffer =
        side == Side::After && (executions.after.isUndefined || !executions.after.failure);
    if (const auto flaw = flawOf(executions[side]); flaw && !mayDiffer)
      co_return ResultComparison{.reason = errorOn(side, *flaw)};
  }
  const Judgement judgement = co_await judgeEnds(executor, sessions, executions, setup);
  if (judgement.agreement == Agreement::Unknown)
    co_return ResultComparison{
        .reason = judgement.reason ? errorOn(Side::After, *judgement.reason)
                                   : errorOn(Side::Before, nothingToCompareIn(executions.before))};
  // The interpreter's time says nothing about the code.
  for (const Side side : bothSides)
    if (executions[side].isInterpreted() && !executions.after.failure)
      executions[side] = co_await executor.execute(
          sessions[side], sessions[side]->steps().last().index, setup, {}, Runner::Jit);
  co_return ResultComparison{judgement.agreement,
                             judgement.mismatch,
                             {},
                             {executions.before.milliseconds, executions.after.milliseconds},
                             setup.inputs};
}

} // namespace passlens
