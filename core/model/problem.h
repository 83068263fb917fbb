#pragma once

#include "core/model/step.h"

namespace passlens {

/// A finding, a diagnostic or the death of an engine, as it is shown to the user.
struct Problem {
  StepIndex step;
  Severity severity = Severity::Error;
  Subject subject;
  /// Empty when it is not known.
  QString opName;
  QString message;
  /// Of a finding.
  std::optional<FindingKind> kind;
  std::optional<Measure> measure;

  QString headline() const { return opName.isEmpty() ? message : opName + ": " + message; }
  PASSLENS_FIELDS(Problem, step, severity, subject, opName, message, kind, measure)
};

Problem problemOf(const Finding& finding, StepIndex step);

/// A step's diagnostics, and its death.
QList<Problem> problemsOf(const Step& step);
/// For a step that cannot be checked, since these stand in the way.
QList<Finding> errorsOf(const Step& step);

/// The problems of a run, in the order of its steps. `findings` are on the input, and are listed
/// under the validation step if there is one.
QList<Problem> problemsOf(const QList<Step>& steps, const QList<Finding>& findings);

} // namespace passlens
