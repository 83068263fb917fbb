#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/tosa/target.h"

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

/// A change that would resolve a finding, where one is known.
struct Fix {
  QString sentence;
  /// The profiles and extensions with which the target would allow the op.
  QStringList additions;
  PASSLENS_FIELDS(Fix, sentence, additions)
};

/// Makes a fix such as "Add the int64 extension to the target."
Fix fixByAdding(const QStringList& additions);

/// One way in which an op breaks the rules of a TOSA target.
struct Finding {
  FindingKind kind = FindingKind::Other;
  QString opName;
  Subject subject;
  QString message;
  std::optional<Measure> measure;
  /// Findings share a cause if one change would fix them all, or if they break the same rule.
  QString cause;
  Fix fix;
  PASSLENS_FIELDS(Finding, kind, opName, subject, message, measure, cause, fix)
};

/// Every finding for a target, in the order of the user's file.
struct Report {
  Target target;
  QList<Finding> findings;
  /// Notes list the ops on which MLIR's tosa-validate disagrees with the specification.
  QList<Finding> notes;
  PASSLENS_FIELDS(Report, target, findings, notes)
};

} // namespace passlens
