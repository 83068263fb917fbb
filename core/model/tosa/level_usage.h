#pragma once

#include "core/model/ir/figure.h"
#include "core/model/tosa/finding.h"

namespace passlens {

/// The quantity that comes closest to one limit, or goes furthest past it.
struct Closest {
  Measure measure;
  QString opName;
  Subject subject;

  /// Returns the value as a fraction of the limit.
  double share() const;
  PASSLENS_FIELDS(Closest, measure, opName, subject)
};

/// A profile or extension, and the ops that are not allowed without it.
struct Need {
  struct User {
    QString opName;
    int count = 0;
    Subject first;
    PASSLENS_FIELDS(User, opName, count, first)
  };

  /// Any one of these profiles or extensions meets the need.
  QStringList names;
  QList<User> users;

  bool isMetBy(const Target& target) const;
  PASSLENS_FIELDS(Need, names, users)
};

/// What a model, or one op, asks of a TOSA target.
struct LevelUsage {
  Target target;
  /// Headroom is measured against level 8K, the only level with limits. The tightest comes first.
  QList<Closest> headroom;
  QList<Need> needs;
  PASSLENS_FIELDS(LevelUsage, target, headroom, needs)
};

/// Makes the figure for the level usage of a whole model.
Figure figureOf(const LevelUsage& usage);
void addLevelUsageOfOneOp(Figure& figure, const LevelUsage& usage);

} // namespace passlens
