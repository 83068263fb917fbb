#include "core/client/analysis/symptom.h"

#include "core/client/analysis/test_search.h"
#include "core/model/run/problem.h"

namespace passlens {

std::optional<Symptom> Symptom::of(const Session& finished, const std::optional<Verdict>& verdict) {
  const QList<Step>& steps = finished.steps();
  if (verdict && verdict->agreement == Agreement::Differs && verdict->step.value > 0)
    return Symptom{finished.plan(), steps[verdict->step.value], verdict};
  if (steps.size() > 1 && steps.last().stopsRun())
    return Symptom{finished.plan(), steps.last()};
  return std::nullopt;
}

QString Symptom::mark() const {
  // Types, attributes and numbers change as an input shrinks.
  static const QRegularExpression particulars(R"(: ["%][\s\S]*|\w*<.*>|\d+)");
  static const QRegularExpression ownFrame(R"(^(?!.*libc\.so))");
  QString detail;
  if (step.work)
    detail = step.work->pattern;
  else if (step.status == StepStatus::Crashed)
    detail = step.backtrace.filter(ownFrame).value(0);
  else if (step.status == StepStatus::Failed)
    detail = problemsOf(step).first().opName + problemsOf(step).first().message.remove(particulars);
  // An endless round of rewrites is caught at any of its patterns.
  if (step.work && !step.work->isUnderWay)
    detail = "rewriting";
  return QString("%1 %2 %3")
      .arg(QString::number(step.index.value), verdict ? "wrong" : nameOf(step.status), detail);
}

QString Symptom::description() const {
  const QString pass = plan[step.index.value].name;
  if (verdict)
    return pass + (verdict->test.isEmpty() ? " changes the result" : " makes the test fail") +
           (verdict->rewrite ? ", in " + verdict->rewrite->pattern : "");
  return step.killedEngine() ? step.cause
                             : pass + " fails: " + problemsOf(step).first().message.left(300);
}

Position Symptom::source() const {
  return verdict ? verdict->culprit.source : problemsOf(step).first().subject.source;
}

Task<std::optional<Symptom>> reproduce(Symptom wanted, RunConfig config, Limits limits,
                                       RunSetup setup, double secondsToExecute) {
  const auto session = Session::start({.config = config, .stopAfter = wanted.step.index}, limits);
  Executor executor;
  executor.mostSeconds = secondsToExecute;
  if (wanted.verdict && setup.test.isEmpty())
    executor.warmUp(limits);
  co_await session->untilEnded();

  std::optional<Verdict> verdict;
  if (const QList<Step>& steps = session->steps();
      wanted.verdict && !steps.isEmpty() && !steps.last().stopsRun() && steps.last().changed) {
    // It is enough to know that the step before agrees, and the last one does not.
    std::vector<StepIndex> candidates = candidatesOf(*session);
    if (candidates.size() > 3)
      candidates.erase(candidates.begin() + 1, candidates.end() - 2);
    StepSearch search(session, executor, setup, candidates);
    // Only the interpreter sees that a smaller program is no longer defined.
    const Runner runner = wanted.verdict->jitReason.isEmpty() ? Runner::Interpreter : Runner::Any;
    TestSearch testSearch(session, setup.test);
    verdict = co_await (setup.test.isEmpty() ? search.run(runner, false)
                                             : testSearch.findStep(candidates));
  }
  const auto symptom = Symptom::of(*session, verdict);
  co_return symptom && symptom->mark() == wanted.mark() ? symptom : std::nullopt;
}

} // namespace passlens
