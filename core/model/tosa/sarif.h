#pragma once

#include "core/model/tosa/finding.h"

#include <QJsonObject>

namespace passlens {

struct CheckedFile {
  /// The path is relative to the folder in which the log is read.
  QString relativePath;
  /// The text is UTF-8. It is empty if positions do not refer to this file, as with bytecode.
  QByteArray text;
};

/// Makes a SARIF 2.1.0 log. An error in place of the report is logged as a failed invocation.
QJsonObject sarifOf(const Result<Report>& report, const CheckedFile& file);

} // namespace passlens
