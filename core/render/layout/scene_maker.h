#pragma once

#include "core/render/layout/piece.h"

#include <map>

namespace passlens {

// dot's time grows much faster than its graph, so it never sees a whole model. Each open node is
// laid out on its own, from the inside out, and is one box to the node around it. Its members are
// cut into pieces where few edges cross, and dot lays out each distinct piece once: the layers of a
// model repeat, and so does most of a step in the next one.

class SceneMaker {
public:
  Scene make(const Graph& graph, const GraphChoices& choices, bool isCoarse = false);

  /// Returns the number of cached piece layouts.
  size_t knownPieces() const { return known_.size(); }

private:
  std::map<Piece, Arrangement> known_;
};

} // namespace passlens
