#include "core/client/fault_trial.h"

#include "core/model/problem.h"

namespace passlens {

std::optional<Symptom> Symptom::of(const Session& finished, const std::optional<Verdict>& verdict) {
  const QList<Step>& steps = finished.steps();
  if (verdict && verdict->agreement == Agreement::Differs)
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
    return pass + " changes the result" +
           (verdict->rewrite ? ", in " + verdict->rewrite->pattern : "");
  return step.killedEngine() ? step.cause
                             : pass + " fails: " + problemsOf(step).first().message.left(300);
}

Position Symptom::source() const {
  return verdict ? verdict->culprit.source : problemsOf(step).first().subject.source;
}

FaultTrial::FaultTrial(protocol::Run run, Limits limits, const Symptom& wanted, RunSetup setup,
                       Tolerance tolerance, Done done)
    : executor_(limits) {
  run.stopAfter = wanted.step.index;
  session_ = Session::start(std::move(run), limits);
  const auto finish = [this, mark = wanted.mark(),
                       done = std::move(done)](const std::optional<Verdict>& verdict) {
    const auto symptom = Symptom::of(*session_, verdict);
    // Later, since `done` may destroy this.
    QTimer::singleShot(
        0, this,
        [done, same = symptom && symptom->mark() == mark ? symptom : std::nullopt] { done(same); });
  };
  if (wanted.verdict)
    executor_.warmUp();
  connect(session_.get(), &Session::ended, this,
          [this, finish, setup = std::move(setup), tolerance,
           isWrongResult = wanted.verdict.has_value()] {
            if (!isWrongResult || session_->steps().isEmpty() ||
                session_->steps().last().stopsRun() || !session_->steps().last().changed)
              return finish({});
            blame_ = std::make_unique<Blame>(session_, executor_, setup, tolerance,
                                             Blame::Aim::LastStep);
            connect(blame_.get(), &Blame::finished, this, finish);
          });
}

} // namespace passlens
