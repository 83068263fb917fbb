#pragma once

#include "core/model/ids.h"

#include <QRegularExpression>
#include <QString>

namespace passlens {

enum class Severity { Error, Warning, Remark, Note };

inline QString nameOf(Severity severity) {
  switch (severity) {
  case Severity::Error:
    return "error";
  case Severity::Warning:
    return "warning";
  case Severity::Remark:
    return "remark";
  case Severity::Note:
    return "note";
  }
  return {};
}

/// Where a message points: an op, and the place in the user's file that the op came from.
struct Subject {
  OpId op = OpId::None;
  Position source;
  PASSLENS_FIELDS(Subject, op, source)
};

/// The op that a message of MLIR's starts with, as in "'tosa.add' op ...", or nothing.
inline QString opNamedIn(const QString& message) {
  static const QRegularExpression aboutOp(R"(^'([\w.]+)' op )");
  return aboutOp.match(message).captured(1);
}

/// A message from MLIR. Notes follow the diagnostic that they belong to.
struct Diagnostic {
  Severity severity = Severity::Error;
  Subject subject;
  QString message;
  PASSLENS_FIELDS(Diagnostic, severity, subject, message)
};

} // namespace passlens
