#include "core/client/run_comparison.h"

#include "core/model/words.h"

namespace passlens {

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
  return mismatch ? QString("The results differ on %1: in B's result %2, %3. %4")
                        .arg(inputs.description(), QString::number(mismatch->output),
                             mismatch->description(), times)
                  : QString("The results agree on %1. %2").arg(inputs.description(), times);
}

RunComparison::RunComparison(Both<std::shared_ptr<Session>> sessions)
    : sessions_(std::move(sessions)), executor_(sessions_.after->limits()) {
  for (const Side side : bothSides)
    connect(sessions_[side].get(), &Session::ended, this, &RunComparison::pairUp);
  // The baseline is of the same file, and the user listens to their own run.
  if (sessions_.before != sessions_.after)
    connect(sessions_.before.get(), &Session::sandboxRefused, this,
            [this](const QString& call) { emit sessions_.after->sandboxRefused(call); });
  QTimer::singleShot(0, this, &RunComparison::pairUp);
}

void RunComparison::pairUp() {
  if (sessions_.before->isRunning() || sessions_.after->isRunning() || isComplete_ ||
      !pairs_.isEmpty())
    return;
  Both<Plan> plans;
  for (const Side side : bothSides) {
    const Session& run = *sessions_[side];
    if (run.refusal())
      return complete(Error{nameOf(side) + ": " + run.refusal()->message, run.refusal()->fault});
    if (run.steps().isEmpty() ||
        (run.steps().size() < run.plan().size() && !run.steps().last().stopsRun()))
      return complete(Error{nameOf(side) + " was stopped before its last pass"});
    plans[side] = run.plan().first(run.steps().size());
  }
  pairs_ = pairSteps(plans.before, plans.after);
  judgeFrom(0);
}

void RunComparison::judgeFrom(qsizetype row) {
  // Printing is the slow part, and is needed only where nothing else tells.
  for (; row < pairs_.size(); ++row) {
    StepPair& pair = pairs_[row];
    const Both<const Step*> steps{&stepOf(pair, Side::Before), &stepOf(pair, Side::After)};
    const auto changed = [&](Side side) { return pair.hasPass[side] && steps[side]->changed; };
    if (!steps.before->hasIr || !steps.after->hasIr)
      pair.isSame = steps.before->status == steps.after->status;
    else if (steps.before->opCounts != steps.after->opCounts ||
             steps.before->stopsRun() != steps.after->stopsRun())
      pair.isSame = false;
    else if (row == 0 || std::ranges::none_of(bothSides, changed))
      pair.isSame = row == 0 || *pairs_[row - 1].isSame;
    else
      break;
  }
  if (row == pairs_.size())
    return complete({});
  const Wanted wanted = judging_.renew();
  sessions_.before->ask(protocol::AskListing{pairs_[row].steps.before}, wanted,
                        [this, row, wanted](const Result<Listing>& before) {
                          if (!before)
                            return complete(before.error());
                          sessions_.after->ask(
                              protocol::AskListing{pairs_[row].steps.after}, wanted,
                              [this, row, text = before->text](const Result<Listing>& after) {
                                if (!after)
                                  return complete(after.error());
                                pairs_[row].isSame = after->text == text;
                                judgeFrom(row + 1);
                              });
                        });
}

void RunComparison::complete(std::optional<Error> failure) {
  failure_ = std::move(failure);
  isComplete_ = true;
  emit completed();
}

const Step& RunComparison::stepOf(const StepPair& pair, Side side) const {
  return sessions_[side]->steps()[pair.steps[side].value];
}

const PassSpec& RunComparison::passOf(const StepPair& pair, Side side) const {
  return sessions_[side]->plan()[pair.steps[side].value];
}

std::optional<int> RunComparison::firstDifference() const {
  const auto first = std::ranges::find(pairs_, std::optional(false), &StepPair::isSame);
  return first == pairs_.end() ? std::nullopt : std::optional<int>(first - pairs_.begin());
}

double RunComparison::milliseconds(Side side) const {
  double sum = 0;
  for (const Step& step : sessions_[side]->steps().sliced(1))
    sum += step.milliseconds;
  return sum;
}

QString RunComparison::description() const {
  QStringList places;
  QStringList ends;
  const std::optional<int> first = firstDifference();
  for (const Side side : bothSides) {
    if (first && pairs_[*first].hasPass[side])
      places += QString("%1's step %2 (%3)")
                    .arg(nameOf(side))
                    .arg(pairs_[*first].steps[side].value)
                    .arg(passOf(pairs_[*first], side).name);
    const Step& last = sessions_[side]->steps().last();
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
                   (*pairs_.last().isSame ? ", and is the same again at the end" : "");
  return start + ". " + ends.join(", and ") + '.';
}

void RunComparison::executeLast(Side side, const RunSetup& setup, const Executor::Done& done) {
  const Step& last = sessions_[side]->steps().last();
  const auto fail = [this, side](Error reason) {
    reason.message.prepend(nameOf(side) + ": ");
    setResults(ResultComparison{.reason = reason});
  };
  if (last.stopsRun())
    return fail({QString("step %1 stopped the run").arg(last.index.value),
                 last.killedEngine() ? Fault::Engine : Fault::Ir});
  executor_.execute(
      sessions_[side], last.index, setup, {}, [fail, done](const Execution& execution) {
        if (execution.failure || execution.outputs.isEmpty())
          return fail(
              execution.failure.value_or(Error{"the function has no result", Fault::Engine}));
        done(execution);
      });
}

void RunComparison::execute(const RunSetup& setup, const Tolerance& tolerance) {
  cancelExecution();
  isExecuting_ = true;
  emit resultsChanged();
  executeLast(Side::Before, setup, [=, this](const Execution& before) {
    executeLast(Side::After, setup, [=, this](const Execution& after) {
      judgeResults({before, after}, setup, tolerance, {});
    });
  });
}

void RunComparison::judgeResults(const Both<Execution>& executions, const RunSetup& setup,
                                 Tolerance tolerance, const std::optional<Execution>& jittered) {
  tolerance.coarsestFloat = executions.before.coarsestFloat;
  inBackground(
      executing_.renew(),
      [=] {
        return firstMismatch(executions.before, executions.after, tolerance,
                             jittered.value_or(Execution()));
      },
      [=, this](const std::optional<Mismatch>& mismatch) {
        if (!mismatch || jittered || !mismatch->mayBeRounding(tolerance))
          return setResults(
              ResultComparison{mismatch ? Agreement::Differs : Agreement::Agrees,
                               mismatch,
                               {},
                               {executions.before.milliseconds, executions.after.milliseconds},
                               setup.inputs});
        executor_.execute(sessions_.before, sessions_.before->steps().last().index,
                          setup.jittered(), {}, [=, this](const Execution& again) {
                            judgeResults(executions, setup, tolerance, again);
                          });
      });
}

void RunComparison::cancelExecution() {
  executor_.cancel();
  executing_.drop();
  setResults({});
}

void RunComparison::setResults(std::optional<ResultComparison> results) {
  results_ = std::move(results);
  isExecuting_ = false;
  emit resultsChanged();
}

} // namespace passlens
