#pragma once

#include "core/model/ids.h"

#include <QList>
#include <QString>

namespace passlens {

/// What the user pointed at: ops of a step, or else a place in the file, where column 0 is any.
struct Pick {
  StepIndex step;
  QList<OpId> ops;
  Position source;
  PASSLENS_FIELDS(Pick, step, ops, source)
};

/// A picked op, or one that it came from or became.
struct Relative {
  OpId id = OpId::None;
  QString name;
  Position source;
  /// The steps in which it stands for the picked op.
  StepIndex first;
  StepIndex last;
  /// The passes that changed its attributes, types or operands.
  QList<StepIndex> changedIn;
  /// How well it stands for all that came from one op: an op with a body is better than one
  /// without, which is better than an op inside it, a constant or a branch. Then, more operands are
  /// better.
  int standing = 0;
  PASSLENS_FIELDS(Relative, id, name, source, first, last, changedIn, standing)
};

/// In `step`, a pass made `to` from `from`, or merged `from` into it.
struct Descent {
  OpId from = OpId::None;
  OpId to = OpId::None;
  StepIndex step;
  PASSLENS_FIELDS(Descent, from, to, step)
};

/// A pick, followed back to the user's file and forward to `horizon`.
struct History {
  StepIndex horizon;
  QList<Relative> relatives;
  QList<Descent> descents;

  QList<OpId> opsAt(StepIndex step) const;
  /// The one of them with the best standing, and of those the latest.
  OpId chiefAt(StepIndex step) const;
  /// Whether the pass of a step made, changed or removed one of the relatives.
  bool isTouchedBy(StepIndex step) const;
  PASSLENS_FIELDS(History, horizon, relatives, descents)
};

} // namespace passlens
