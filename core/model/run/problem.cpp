#include "core/model/run/problem.h"

#include <algorithm>
#include <map>

namespace passlens {

QList<Problem> problemsOf(const Report& report, StepIndex step) {
  QList<Problem> problems;
  for (const QList<Finding>* list : {&report.findings, &report.notes})
    for (const Finding& finding : *list)
      problems += {step,
                   list == &report.notes ? Severity::Note : Severity::Error,
                   finding.subject,
                   finding.opName,
                   finding.message,
                   finding.kind,
                   finding.measure,
                   finding.cause,
                   finding.fix};
  return problems;
}

QList<Problem> problemsOf(const Step& step) {
  QList<Problem> problems;
  for (const Diagnostic& diagnostic : step.diagnostics) {
    const QString op = opNamedIn(diagnostic.message);
    problems += {step.index, diagnostic.severity, diagnostic.subject, op,
                 op.isEmpty() ? diagnostic.message : diagnostic.message.section("' op ", 1)};
    problems.last().elsewhere = diagnostic.elsewhere;
  }
  if (step.killedEngine())
    problems +=
        {.step = step.index, .subject = step.work.value_or(Work()).subject, .message = step.cause};
  else if (step.status == StepStatus::Failed && problems.isEmpty())
    problems += {.step = step.index, .message = "the pass failed, and gave no reason"};
  return problems;
}

QList<Problem> problemsOf(const QList<Diagnostic>& remarks, StepIndex step) {
  QList<Problem> problems;
  for (const Diagnostic& remark : remarks)
    problems += {.step = step,
                 .severity = remark.severity,
                 .subject = remark.subject,
                 .message = remark.message,
                 .isOfBackend = true};
  return problems;
}

QList<Finding> errorsOf(const Step& step) {
  QList<Finding> findings;
  for (const Problem& problem : problemsOf(step))
    if (problem.severity == Severity::Error)
      findings += {FindingKind::Other, problem.opName, problem.subject, problem.message};
  return findings;
}

QList<Problem> problemsOf(const QList<Step>& steps, const Report& report) {
  const auto validation =
      std::ranges::find_if(steps, [](const Step& step) { return step.report.has_value(); });
  const StepIndex checked = validation == steps.end() ? StepIndex{} : validation->index;
  QList<Problem> problems;
  for (const Step& step : steps) {
    // Where the input does not verify, the findings hold the verifier's errors, and more.
    const bool isCovered =
        step.index.value == 0 && step.status == StepStatus::Failed && !report.findings.isEmpty();
    if (!isCovered)
      problems += problemsOf(step);
    if (step.index == checked)
      problems += problemsOf(report, checked);
  }
  return problems;
}

QList<ProblemGroup> groupsByCause(const QList<Problem>& problems) {
  QList<ProblemGroup> groups;
  std::map<std::tuple<StepIndex, Severity, std::optional<FindingKind>, QString>, qsizetype> places;
  for (qsizetype index = 0; index < problems.size(); ++index) {
    const Problem& problem = problems[index];
    const auto [place, isNew] = places.try_emplace(
        {problem.step, problem.severity, problem.kind, problem.causeOrMessage()}, groups.size());
    (isNew ? groups.emplace_back() : groups[place->second]) += index;
  }
  return groups;
}

Fix commonFixOf(const ProblemGroup& group, const QList<Problem>& problems) {
  const Fix& first = problems[group.first()].fix;
  return std::ranges::all_of(group, [&](qsizetype index) { return problems[index].fix == first; })
             ? first
             : Fix();
}

} // namespace passlens
