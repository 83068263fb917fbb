#pragma once

#include "core/model/finding.h"

#include <QJsonObject>

namespace passlens {

struct CheckedFile {
  /// From the folder that the log is read in.
  QString relativePath;
  /// In UTF-8. Empty if positions are not this file's, as with bytecode.
  QByteArray text;
};

/// A SARIF 2.1.0 log. An error in place of the report is logged as a check that did not succeed.
QJsonObject sarifOf(const Result<Report>& report, const CheckedFile& file);

} // namespace passlens
