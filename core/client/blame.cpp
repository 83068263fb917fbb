#include "core/client/blame.h"

namespace passlens {

Blame::Blame(std::shared_ptr<Session> session, Executor& executor, RunSetup setup,
             Tolerance tolerance, Aim aim)
    : session_(std::move(session)), executor_(executor), setup_(std::move(setup)),
      tolerance_(tolerance), aim_(aim) {
  for (const Step& step : session_->steps())
    if (step.index.value == 0 || (step.changed && !step.stopsRun()))
      candidates_.push_back(step.index);
  if (aim == Aim::Rewrite)
    setup_.inputs.round = 0;
  else if (candidates_.size() > 3)
    candidates_.erase(candidates_.begin() + 1, candidates_.end() - 2);
  startRound();
}

Blame::~Blame() {
  executor_.cancel();
}

void Blame::startRound() {
  executions_.clear();
  agreements_.clear();
  jittered_.reset();
  executor_.execute(session_, {}, setup_, {},
                    [this](const Execution& execution) { takeReference(execution); });
  // There is a second execution to come, nearly always.
  executor_.warmUp();
}

void Blame::takeReference(const Execution& execution) {
  executions_[{}] = execution;
  tolerance_.coarsestFloat = execution.coarsestFloat;
  const bool isUsable = !execution.failure && !execution.outputs.isEmpty();
  agreements_[{}] = isUsable ? Agreement::Agrees : Agreement::Unknown;
  emit progressed();
  if (isUsable)
    return advance();
  endRound({.agreement = Agreement::Unknown,
            .reason = execution.failure.value_or(
                Error{"the function has no result to compare", Fault::Engine}),
            .culprit = execution.culprit});
}

void Blame::advance() {
  const auto is = [&](StepIndex step, Agreement agreement) {
    return agreements_.contains(step) && agreements_[step] == agreement;
  };
  const auto bad = std::ranges::find_if(
      candidates_, [&](StepIndex step) { return is(step, Agreement::Differs); });
  auto good = std::prev(bad);
  while (!is(*good, Agreement::Agrees))
    --good;
  std::vector<StepIndex> untried;
  std::copy_if(good, bad, std::back_inserter(untried),
               [&](StepIndex step) { return !agreements_.contains(step); });

  if (!untried.empty()) {
    const StepIndex step =
        bad == candidates_.end() ? untried.back() : untried[(untried.size() - 1) / 2];
    executor_.execute(session_, step, setup_, {}, [this, step](const Execution& execution) {
      executions_[step] = execution;
      judge(step);
    });
  } else if (const auto unknown = std::next(good); unknown != bad) {
    Error reason{executions_[*unknown].failure->message, Fault::Engine};
    if (bad != candidates_.end())
      reason.message += QString("; the result is right at step %1 and wrong at step %2")
                            .arg(good->value)
                            .arg(bad->value);
    endRound({.agreement = Agreement::Unknown,
              .step = *unknown,
              .reason = reason,
              .culprit = executions_[*unknown].culprit});
  } else if (bad != candidates_.end()) {
    localise(
        {.agreement = Agreement::Differs,
         .step = *bad,
         .mismatch = firstMismatch(executions_[{}], executions_[*bad], tolerance_, *jittered_)},
        *good);
  } else if (const Step& last = session_->steps().last(); last.stopsRun()) {
    endRound({.agreement = Agreement::Unknown,
              .step = last.index,
              .reason = Error{(last.killedEngine() ? last.cause : "its pass failed") +
                                  ", and the step before it agrees",
                              Fault::Engine}});
  } else if (last.index.next().value < session_->plan().size()) {
    endRound({.agreement = Agreement::Unknown,
              .step = last.index.next(),
              .reason = Error{"the run was stopped before it", Fault::Engine}});
  } else {
    endRound({.step = last.index});
  }
}

void Blame::judge(StepIndex step) {
  const Execution& execution = executions_[step];
  const auto mismatch = execution.failure ? std::nullopt
                                          : firstMismatch(executions_[{}], execution, tolerance_,
                                                          jittered_.value_or(Execution()));
  if (mismatch && !jittered_) {
    jittered_.emplace();
    if (mismatch->mayBeRounding(tolerance_))
      return executor_.execute(session_, {}, setup_.jittered(), {},
                               [this, step](const Execution& again) {
                                 jittered_ = again;
                                 judge(step);
                               });
  }
  agreements_[step] = execution.failure ? Agreement::Unknown
                      : mismatch        ? Agreement::Differs
                                        : Agreement::Agrees;
  emit progressed();
  advance();
}

void Blame::localise(const Verdict& verdict, StepIndex before) {
  if (aim_ == Aim::LastStep)
    return endRound(verdict);

  executor_.execute(
      session_, before, setup_, {.sweeps = true}, [this, verdict](const Execution& earlier) {
        executor_.execute(session_, verdict.step, setup_, {.sweeps = true},
                          [this, verdict, earlier](const Execution& later) {
                            session_->ask(protocol::AskListing{verdict.step}, asking_.renew(),
                                          [this, found = verdict, earlier,
                                           later](const Result<Listing>& listing) mutable {
                                            if (listing && !earlier.failure && !later.failure)
                                              findCulprit(found, earlier, later, *listing,
                                                          tolerance_);
                                            nameCulprit(found);
                                          });
                          });
      });
}

void Blame::nameCulprit(const Verdict& verdict) {
  session_->ask(protocol::AskHistory{{}, {.source = verdict.culprit.source}}, asking_.renew(),
                [this, named = verdict](const Result<History>& origin) mutable {
                  if (origin && named.culprit.source && !origin->relatives.isEmpty())
                    named.culpritName = origin->relatives.first().name;
                  findRewrite(named);
                });
}

void Blame::findRewrite(const Verdict& verdict) {
  if (session_->reading().kind != InputKind::Parsed)
    return endRound(verdict);
  const auto judgeState = [this](const Execution& execution) {
    return execution.failure                                                   ? Agreement::Unknown
           : firstMismatch(executions_[{}], execution, tolerance_, *jittered_) ? Agreement::Differs
                                                                               : Agreement::Agrees;
  };
  inside_ = std::make_unique<RewriteBlame>(
      *session_, verdict, executor_, setup_, judgeState,
      [this, found = verdict](std::optional<Rewrite> rewrite) mutable {
        // Only tensors are swept, so for numbers the rewrite is all that points at an op.
        if (rewrite && !found.firstWrongValue && rewrite->subject.source) {
          found.culprit = rewrite->subject;
          found.culpritName = rewrite->opName;
        }
        found.rewrite = std::move(rewrite);
        endRound(found);
      });
}

void Blame::endRound(Verdict verdict) {
  verdict.inputs = setup_.inputs;
  verdict.arguments = executions_[{}].arguments;
  verdict.notes = executions_[{}].notes;
  // Edge values that the program does not allow say nothing of its passes, unless all are such.
  const auto weightOf = [](const Verdict& one) {
    return one.agreement == Agreement::Differs  ? 3
           : one.agreement == Agreement::Agrees ? 1
           : one.step.value > 0                 ? 2
                                                : 0;
  };
  if (!soFar_ || weightOf(verdict) > weightOf(*soFar_))
    soFar_ = verdict;
  const bool isWrongRequest = verdict.reason && verdict.reason->fault != Fault::Engine;
  if (verdict.agreement == Agreement::Differs || isWrongRequest || aim_ == Aim::LastStep ||
      setup_.inputs.round + 1 == setup_.inputs.roundCount()) {
    emit finished(*soFar_);
    return;
  }
  ++setup_.inputs.round;
  startRound();
}

} // namespace passlens
