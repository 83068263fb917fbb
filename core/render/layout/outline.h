#pragma once

#include "core/model/ir/scene.h"

namespace passlens {

/// A scene without geometry: which nodes and edges there are, and what they say.
struct Outline {
  struct Link {
    /// The chip is shown in the target if the edge is not drawn.
    Chip chip;
    bool isFar = false;
  };

  Scene scene;
  /// There is one link for each edge of the scene.
  std::vector<Link> links;
  /// Holds the position in the program of each node of the scene.
  std::vector<int> places;

  /// Adds a chip to a node, unless the node already has it.
  void addChip(int node, const Chip& chip);
};

Outline outlineOf(const Graph& graph, const GraphChoices& choices);

} // namespace passlens
