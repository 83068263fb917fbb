#pragma once

#include "core/model/run/step.h"

namespace passlens {

/// A finding, a diagnostic or the death of an engine, as it is shown to the user.
struct Problem {
  StepIndex step;
  Severity severity = Severity::Error;
  Subject subject;
  /// The name is empty if the op is not known.
  QString opName;
  QString message;
  /// The kind is set for a finding, and for a note on MLIR's validator.
  std::optional<FindingKind> kind;
  std::optional<Measure> measure;
  QString cause;
  Fix fix;
  /// This is set if the problem is in another file than the input.
  FilePlace elsewhere;
  /// Whether the problem comes from what follows the step, and not from its pass.
  bool isOfBackend = false;

  QString headline() const { return opName.isEmpty() ? message : opName + ": " + message; }
  const QString& causeOrMessage() const { return cause.isEmpty() ? message : cause; }
  PASSLENS_FIELDS(Problem, step, severity, subject, opName, message, kind, measure, cause, fix,
                  elsewhere, isOfBackend)
};

/// Returns a report's findings, and then its notes.
QList<Problem> problemsOf(const Report& report, StepIndex step);

/// Returns a step's diagnostics, and a problem for a dead engine or a silent failure.
QList<Problem> problemsOf(const Step& step);
/// Returns LLVM's remarks on the code of a step.
QList<Problem> problemsOf(const QList<Diagnostic>& remarks, StepIndex step);
/// Returns the errors of a step as findings, for a step that they keep from being checked.
QList<Finding> errorsOf(const Step& step);

/// Returns the problems of a run in step order. `report` is about the input, and is listed under
/// the validation step if there is one.
QList<Problem> problemsOf(const QList<Step>& steps, const Report& report);

/// Indexes the problems that share a cause. Without a stated cause, the message counts as one.
using ProblemGroup = QList<qsizetype>;
/// Returns the groups in the order of their first problems.
QList<ProblemGroup> groupsByCause(const QList<Problem>& problems);
/// Returns the fix that all problems of a group share, or an empty fix.
Fix commonFixOf(const ProblemGroup& group, const QList<Problem>& problems);

} // namespace passlens
