#pragma once

#include "core/model/codegen/profile.h"
#include "core/model/execution/statistics.h"
#include "core/model/ir/scene.h"

#include <map>

namespace passlens {

enum class Colouring { Kind, Dialect, Change, Magnitude, NotFinite, Error, Time };

/// One measurement of an op, to show on its node.
struct HeatOfOp {
  /// Runs from 0 to 1, on a logarithmic scale over all ops. It is negative for a value of 0.
  float share = 0;
  QString label;
  bool operator==(const HeatOfOp&) const = default;
};

using Heat = std::map<FoldKey, HeatOfOp>;

/// Is empty for a colouring that needs no measurement.
Heat heatOf(const QList<TensorStatistics>& tensors, Colouring colouring);

/// Returns the heat of a share of the time: 0.4 at 5%, and 0.8 at 25%.
float heatOfShare(double share);
/// Gives each node that is not open the shares of the user's ops that it came from.
Heat heatOf(const Profile& profile, const Graph& graph, const Scene& scene);

} // namespace passlens
