#pragma once

#include "core/model/scene.h"

namespace passlens {

/// A scene without geometry: which nodes and edges there are, and what they say.
struct Outline {
  struct Link {
    /// What stands in the target if the edge is not drawn.
    Chip chip;
    bool isFar = false;
  };

  Scene scene;
  /// One for each edge of the scene.
  std::vector<Link> links;
  /// For each node of the scene, its place in the program.
  std::vector<int> places;

  /// Ignores one that the node has already.
  void addChip(int node, const Chip& chip);
};

Outline outlineOf(const Graph& graph, const GraphChoices& choices);

} // namespace passlens
