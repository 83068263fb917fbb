#pragma once

#include "core/model/common/ids.h"

#include <QList>
#include <QString>

#include <optional>

namespace passlens {

/// The user's selection: ops of a step, or else a place in the file, where column 0 matches any.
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
  /// The range of steps in which this op represents the picked op.
  StepIndex first;
  StepIndex last;
  /// The steps that changed the op's attributes, types or operands.
  QList<StepIndex> changedIn;
  /// Ranks the ops derived from one op, to choose a representative. An op with a body beats one
  /// without, which beats a nested op, a constant or a branch. More operands break a tie.
  int priority = 0;
  /// Whether the op went in the step after `last`, and it is not known what became of it.
  bool isLost = false;
  PASSLENS_FIELDS(Relative, id, name, source, first, last, changedIn, priority, isLost)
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
  /// Returns the op of a step with the highest priority. A tie goes to the newest op.
  OpId representativeAt(StepIndex step) const;
  /// Whether the pass of a step made, changed or removed one of the relatives.
  bool isTouchedBy(StepIndex step) const;
  /// Returns the first step up to `step` in which one of the relatives was lost.
  std::optional<StepIndex> lostBy(StepIndex step) const;
  PASSLENS_FIELDS(History, horizon, relatives, descents)
};

} // namespace passlens
