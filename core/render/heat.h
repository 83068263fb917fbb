#pragma once

#include "core/model/execution/statistics.h"

#include <map>

namespace passlens {

enum class Colouring { Kind, Dialect, Change, Magnitude, NotFinite, Error };

/// One measurement of an op, to show on its node.
struct HeatOfOp {
  /// Runs from 0 to 1, on a logarithmic scale over all ops. It is negative for a value of 0.
  float share = 0;
  QString label;
  bool operator==(const HeatOfOp&) const = default;
};

using Heat = std::map<OpId, HeatOfOp>;

/// Is empty for a colouring that needs no measurement.
Heat heatOf(const QList<TensorStatistics>& tensors, Colouring colouring);

} // namespace passlens
