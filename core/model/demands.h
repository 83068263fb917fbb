#pragma once

#include "core/model/figure.h"
#include "core/model/finding.h"

namespace passlens {

/// The quantity that comes closest to one limit, or goes furthest past it.
struct Closest {
  Measure measure;
  QString opName;
  Subject subject;

  /// 1 at the limit.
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

  /// Any one of them will do.
  QStringList names;
  QList<User> users;

  bool isMetBy(const Target& target) const;
  PASSLENS_FIELDS(Need, names, users)
};

/// What a model, or one op, asks of a TOSA target.
struct Demands {
  Target target;
  /// Against level 8K, the only one with limits. The fullest first.
  QList<Closest> headroom;
  QList<Need> needs;
  PASSLENS_FIELDS(Demands, target, headroom, needs)
};

/// Of a whole model.
Figure figureOf(const Demands& demands);
void addDemandsOfOneOp(Figure& figure, const Demands& demands);

} // namespace passlens
