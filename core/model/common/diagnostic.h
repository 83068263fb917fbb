#pragma once

#include "core/model/common/ids.h"

#include <QRegularExpression>
#include <QString>

namespace passlens {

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

/// Returns the op that an MLIR message starts with, as in "'tosa.add' op ...", or an empty string.
inline QString opNamedIn(const QString& message) {
  static const QRegularExpression aboutOp(R"(^'([\w.]+)' op )");
  return aboutOp.match(message).captured(1);
}

/// A place in a named file, such as a transform script.
struct FilePlace {
  QString file;
  Position position;

  explicit operator bool() const { return static_cast<bool>(position); }
  /// Returns a text such as "schedule.mlir:6".
  QString title() const { return file.section('/', -1) + ':' + QString::number(position.line); }
  PASSLENS_FIELDS(FilePlace, file, position)
};

/// A message from MLIR. Notes follow the diagnostic that they belong to.
struct Diagnostic {
  Severity severity = Severity::Error;
  Subject subject;
  QString message;
  /// This is set if the message points into another file than the input.
  FilePlace elsewhere;
  PASSLENS_FIELDS(Diagnostic, severity, subject, message, elsewhere)
};

} // namespace passlens
