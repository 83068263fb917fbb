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
  /// Of a finding, and of a note on MLIR's validator.
  std::optional<FindingKind> kind;
  std::optional<Measure> measure;
  QString cause;
  Fix fix;

  QString headline() const { return opName.isEmpty() ? message : opName + ": " + message; }
  const QString& causeOrMessage() const { return cause.isEmpty() ? message : cause; }
  PASSLENS_FIELDS(Problem, step, severity, subject, opName, message, kind, measure, cause, fix)
};

/// The findings, and then the notes.
QList<Problem> problemsOf(const Report& report, StepIndex step);

/// A step's diagnostics, and its death.
QList<Problem> problemsOf(const Step& step);
/// For a step that cannot be checked, since these stand in the way.
QList<Finding> errorsOf(const Step& step);

/// The problems of a run, in the order of its steps. `report` is on the input, and is listed under
/// the validation step if there is one.
QList<Problem> problemsOf(const QList<Step>& steps, const Report& report);

/// Problems with one cause, as indices. Without a stated cause, equal messages of a step have one.
using ProblemGroup = QList<qsizetype>;
/// In the order of their first problems.
QList<ProblemGroup> groupsByCause(const QList<Problem>& problems);
/// The fix that all of a group have, or none.
Fix commonFixOf(const ProblemGroup& group, const QList<Problem>& problems);

} // namespace passlens
