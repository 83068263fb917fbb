#pragma once

#include "core/model/ir/scene.h"

namespace passlens {

/// The repeated layers and named scopes of a graph. Each is a set of sibling nodes.
struct LayerTree {
  struct Group {
    FoldKey key;
    /// Indexes the group around this one, which comes earlier, or is -1.
    int parent = -1;
    QString title;
    QString detail;
  };

  std::vector<Group> groups;
  /// Holds the innermost group of each node of the graph, or -1.
  std::vector<int> groupOf;
};

/// The ops of a block are grouped by the names in their locations, or else by their structure. An
/// argument joins the group that has all its users.
LayerTree layersOf(const Graph& graph);

} // namespace passlens
