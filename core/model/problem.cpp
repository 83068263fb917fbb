#include "core/model/problem.h"

#include <algorithm>

namespace passlens {

Problem problemOf(const Finding& finding, StepIndex step) {
  return {step,         Severity::Error, finding.subject, finding.opName, finding.message,
          finding.kind, finding.measure};
}

QList<Problem> problemsOf(const Step& step) {
  QList<Problem> problems;
  for (const Diagnostic& diagnostic : step.diagnostics) {
    const QString op = opNamedIn(diagnostic.message);
    problems += {step.index, diagnostic.severity, diagnostic.subject, op,
                 op.isEmpty() ? diagnostic.message : diagnostic.message.section("' op ", 1)};
  }
  if (step.killedEngine())
    problems +=
        {.step = step.index, .subject = step.work.value_or(Work()).subject, .message = step.cause};
  else if (step.status == StepStatus::Failed && problems.isEmpty())
    problems += {.step = step.index, .message = "the pass failed, and gave no reason"};
  return problems;
}

QList<Finding> errorsOf(const Step& step) {
  QList<Finding> findings;
  for (const Problem& problem : problemsOf(step))
    if (problem.severity == Severity::Error)
      findings += {FindingKind::Other, problem.opName, problem.subject, problem.message};
  return findings;
}

QList<Problem> problemsOf(const QList<Step>& steps, const QList<Finding>& findings) {
  const auto validation =
      std::ranges::find_if(steps, [](const Step& step) { return step.report.has_value(); });
  const StepIndex checked = validation == steps.end() ? StepIndex{} : validation->index;
  QList<Problem> problems;
  for (const Step& step : steps) {
    // Where the input does not verify, the findings hold the verifier's errors, and more.
    const bool isCovered =
        step.index.value == 0 && step.status == StepStatus::Failed && !findings.isEmpty();
    if (!isCovered)
      problems += problemsOf(step);
    if (step.index == checked)
      for (const Finding& finding : findings)
        problems += problemOf(finding, checked);
  }
  return problems;
}

} // namespace passlens
