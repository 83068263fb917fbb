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

/// One way in which an op breaks the rules of a TOSA target.
struct Finding {
  FindingKind kind = FindingKind::Other;
  QString opName;
  Subject subject;
  QString message;
  std::optional<Measure> measure;
  PASSLENS_FIELDS(Finding, kind, opName, subject, message, measure)
};

/// Every finding for a target, in the order of the user's file.
struct Report {
  Target target;
  QList<Finding> findings;
  PASSLENS_FIELDS(Report, target, findings)
};

} // namespace passlens
