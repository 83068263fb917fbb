#pragma once

#include "core/model/execution/mismatch.h"
#include "core/model/ir/listing.h"

namespace passlens {

/// The values of two steps, for judging the later one op by op.
struct Sweeps {
  Execution before;
  Execution after;
  /// The later step's listing says which op is derived from which.
  Listing listing;
  /// The basis is Bounds if `before` has them.
  Criterion criterion;

  /// Returns the later step's values, for the earlier step to follow.
  QList<Guide> guides() const;

  /// A value of the earlier step, against its counterpart.
  struct Pair {
    CapturedValue value;
    Mismatch difference;
  };
  /// Pairs an op's values, one by one, with the last ones of their shape that are derived from it.
  QList<Pair> pairs() const;
  /// Names the op that is furthest off for its bound, with the numbers. It is empty if none is off.
  QString closestCall() const;
};

} // namespace passlens
