#include "core/client/analysis/run_comparison.h"

#include "core/client/analysis/step_search.h"
#include "core/client/codegen/backend_jobs.h"
#include "core/model/common/words.h"
#include "core/model/formats/text_ir.h"

namespace passlens {

namespace {

/// Tells whether a pair has the same IR without printing it. Returns nullopt if it must be printed.
/// `wasSame` is the answer for the last row of the same scope.
std::optional<bool> isPlainlySame(const RunComparison& comparison, const StepPair& pair,
                                  std::optional<bool> wasSame) {
  const Step& before = comparison.stepOf(pair, Side::Before);
  const Step& after = comparison.stepOf(pair, Side::After);
  if (!before.hasIr || !after.hasIr)
    return before.status == after.status;
  const bool isPaired = pair.hasPass.before && pair.hasPass.after;
  const bool hasChange =
      (pair.hasPass.before && before.changed) || (pair.hasPass.after && after.changed);
  if (isPaired && before.stopsRun() != after.stopsRun())
    return false;
  if (!isPaired && !pair.scope.isEmpty())
    return !hasChange && wasSame != false;
  const Both<bool> isText{!comparison.sessions.before->inputInfo().source.parsesSteps,
                          !comparison.sessions.after->inputInfo().source.parsesSteps};
  const bool hashesOneOp =
      comparison.passOf(pair, Side::Before).scope == comparison.passOf(pair, Side::After).scope;
  if (isText.before && isText.after && isPaired && hashesOneOp &&
      (before.fingerprint == after.fingerprint ||
       (!before.hasElidedConstants && !after.hasElidedConstants)))
    return before.fingerprint == after.fingerprint;
  if (isText.before || isText.after)
    return isPaired || hasChange ? std::nullopt : wasSame;
  if (before.opCounts != after.opCounts || before.stopsRun() != after.stopsRun())
    return false;
  if (!wasSame && comparison.runs() == Runs::Two)
    return true;
  return hasChange ? std::nullopt : wasSame;
}

Task<Result<bool>> hasSameText(RunComparison comparison, StepPair pair) {
  const bool areParsed = comparison.sessions.before->inputInfo().source.parsesSteps &&
                         comparison.sessions.after->inputInfo().source.parsesSteps;
  Both<QByteArray> texts;
  for (const Side side : bothSides) {
    Session& run = *comparison.sessions[side];
    // A listing is quicker, but only an export has constants as a log prints them.
    if (areParsed) {
      const auto listing = co_await run.ask(protocol::AskListing{pair.steps[side]});
      if (!listing)
        co_return listing.error();
      texts[side] = listing->text;
    } else {
      const auto text = co_await run.ask(protocol::AskExport{pair.steps[side]});
      if (!text)
        co_return text.error();
      texts[side] = *text;
    }
  }
  if (areParsed)
    co_return texts.before == texts.after;
  co_return co_await inBackground([texts, scope = pair.scope] {
    return TextIr(TextIr(texts.before).textOfScope(scope))
        .isSameAs(TextIr(TextIr(texts.after).textOfScope(scope)));
  });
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
  if (RunComparison{sessions}.runs() == Runs::TwoInputs)
    co_return co_await judge.judgeByTypes(executions.after, "the two runs have different inputs");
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

Task<Both<Timing>> timeEnds(Both<std::shared_ptr<Session>> sessions, RunSetup setup,
                            CodegenOptions options) {
  protocol::Benchmark job{.inputs = setup.inputs};
  for (const Side side : bothSides) {
    const auto program = co_await sessions[side]->ask(
        protocol::AskProgram{sessions[side]->steps().last().index, setup.entry});
    if (!program)
      co_return Both<Timing>{{errorOn(side, program.error())}, {errorOn(side, program.error())}};
    job.programs += {*program, options};
  }
  // Both run in one process, which is let out of the sandbox only if both are trusted.
  const QList<Timing> timings = co_await timePrograms(
      sessions.after->limits().isSandboxed ? sessions.after : sessions.before, job);
  co_return Both<Timing>{timings.first(), timings.last()};
}

} // namespace

QString nameOf(Side side) {
  return side == Side::Before ? "A" : "B";
}

QString ResultComparison::description() const {
  if (reason)
    return "The results cannot be compared: " + reason->message + '.';
  QStringList lines{mismatch ? QString("The results differ on %1: %2.")
                                   .arg(inputs.description(), mismatch->placedDescription("B's "))
                             : QString("The results agree on %1.").arg(inputs.description())};
  if (!timings)
    return lines.first();
  for (const Side side : bothSides) {
    const Timing& timing = (*timings)[side];
    lines += nameOf(side) +
             (timing.failure
                  ? " has no time: " + timing.failure->message
                  : " takes " + timing.description() +
                        (timing.finishedLowering ? ", after Passlens finished its lowering" : "")) +
             '.';
  }
  if (!timings->before.failure && !timings->after.failure)
    lines += "At " + timings->after.options.description() +
             (speed() == Speed::Faster || speed() == Speed::Slower ? ", B is " : ": ") +
             speedTextOf(timings->before, timings->after) + '.';
  return lines.join('\n');
}

Speed ResultComparison::speed() const {
  return timings ? speedOf(timings->before, timings->after) : Speed::Unknown;
}

Runs RunComparison::runs() const {
  const bool isOneInput =
      sessions.before->config().source == sessions.after->config().source &&
      sessions.before->config().loading.part == sessions.after->config().loading.part;
  return isOneInput ? Runs::Two : Runs::TwoInputs;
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
                    .arg(passOf(pairs[*first], side).name +
                         (pairs[*first].scope.isEmpty() ? "" : " on " + pairs[*first].scope));
    const Step& last = sessions[side]->steps().last();
    ends += last.stopsRun()
                ? QString("%1 stops at step %2 (%3)")
                      .arg(nameOf(side))
                      .arg(last.index.value)
                      .arg(nameOf(last.status))
                : QString("%1 ends with %2").arg(nameOf(side), counted(last.ops, "op")) +
                      (milliseconds(side) > 0 ? " after " + duration(milliseconds(side)) : "");
  }
  const QString start = !first ? "The IR is the same at every step"
                               : "The IR first differs at " + places.join(" and ") +
                                     (*pairs.last().isSame && pairs.last().scope.isEmpty()
                                          ? ", and is the same again at the end"
                                          : "");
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
  // A first dump that was made after a pass is no input.
  if (comparison.pairs.size() > 1 && (sessions.before->steps()[0].doubts.lacksInput ||
                                      sessions.after->steps()[0].doubts.lacksInput))
    comparison.pairs.removeFirst();
  std::map<QString, std::optional<bool>> wasSame;
  for (qsizetype row = 0; row < comparison.pairs.size(); ++row) {
    const StepPair pair = comparison.pairs[row];
    std::optional<bool> isSame = isPlainlySame(comparison, pair, wasSame[pair.scope]);
    if (!isSame) {
      const Result<bool> printed = co_await hasSameText({sessions}, pair);
      if (!printed)
        co_return printed.error();
      isSame = *printed;
    }
    comparison.pairs[row].isSame = wasSame[pair.scope] = isSame;
  }
  co_return comparison;
}

Task<ResultComparison> compareResults(Both<std::shared_ptr<Session>> sessions, RunSetup setup,
                                      CodegenOptions options) {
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
    if (last.doubts.isAlone)
      co_return ResultComparison{
          .reason = errorOn(side, {"its last step is not the whole module", Fault::Ir})};
    executions[side] = co_await executor.execute(sessions[side], last.index, setup);
    const bool mayDiffer =
        side == Side::After && (executions.after.isUndefined || !executions.after.failure);
    if (const auto flaw = flawOf(executions[side]); flaw && !mayDiffer)
      co_return ResultComparison{.reason = errorOn(side, *flaw)};
  }
  const Judgement judgement = co_await judgeEnds(executor, sessions, executions, setup);
  if (judgement.mismatch &&
      (executions.before.hasMadeUpWeights || executions.after.hasMadeUpWeights) &&
      (RunComparison{sessions}.runs() == Runs::TwoInputs ||
       !sessions.after->inputInfo().source.parsesSteps))
    co_return ResultComparison{.reason = Error{"they differ, but on made-up weights, which prove "
                                               "nothing if a pass has folded the real ones",
                                               Fault::Engine}};
  if (judgement.agreement == Agreement::Unknown)
    co_return ResultComparison{
        .reason = judgement.reason ? errorOn(Side::After, *judgement.reason)
                                   : errorOn(Side::Before, nothingToCompareIn(executions.before))};
  ResultComparison comparison{judgement.agreement, judgement.mismatch, {}, setup.inputs};
  if (!executions.after.failure)
    comparison.timings = co_await timeEnds(sessions, setup, options);
  co_return comparison;
}

} // namespace passlens
