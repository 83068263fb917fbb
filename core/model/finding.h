#pragma once

#include "core/model/diagnostic.h"
#include "core/model/target.h"

#include <QList>

#include <optional>

namespace passlens {

enum class FindingKind { Level, Profile, Constant, Variable, Other };

QString nameOf(FindingKind kind);

/// One quantity against one limit. An unranked or dynamic tensor has no value.
struct Measure {
  QString quantity;
  std::optional<qint64> value;
  QString limit;
  qint64 maximum = 0;
  PASSLENS_FIELDS(Measure, quantity, value, limit, maximum)
};

/// What mends a finding, where that is known.
struct Fix {
  QString sentence;
  /// The profiles and extensions with which the target would allow the op.
  QStringList additions;
  PASSLENS_FIELDS(Fix, sentence, additions)
};

/// "Add the int64 extension to the target."
Fix fixByAdding(const QStringList& additions);

/// One way in which an op breaks the rules of a TOSA target.
struct Finding {
  FindingKind kind = FindingKind::Other;
  QString opName;
  Subject subject;
  QString message;
  std::optional<Measure> measure;
  /// The same words for all the findings that one change would mend, or that break one rule.
  QString cause;
  Fix fix;
  PASSLENS_FIELDS(Finding, kind, opName, subject, message, measure, cause, fix)
};

/// Every finding for a target, in the order of the user's file.
struct Report {
  Target target;
  QList<Finding> findings;
  /// The ops on which MLIR's tosa-validate decides otherwise than the specification.
  QList<Finding> notes;
  PASSLENS_FIELDS(Report, target, findings, notes)
};

} // namespace passlens
