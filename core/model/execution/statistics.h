#pragma once

#include "core/model/execution/execution.h"

namespace passlens {

/// Sums up one tensor of a sweep.
struct TensorStatistics {
  Subject subject;
  QString opName;
  QString type;
  Distribution values;
  /// Whether it is the result of an op of the user's file, and not a step on the way there.
  bool isFinal = false;
  /// The largest difference from the same op's value in another step. It is infinite if only one
  /// of the two is finite, and unset if the other step has no such value.
  std::optional<double> error;
};

/// Lists the tensors in the order in which they were computed. `other` may have no values.
QList<TensorStatistics> statisticsOf(const Execution& swept, const Execution& other = {});
/// Returns null if all results are finite. A value that only starts a reduction does not count.
const TensorStatistics* firstNotFinite(const QList<TensorStatistics>& tensors);

} // namespace passlens
