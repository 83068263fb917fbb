#pragma once

#include "core/render/layout/outline.h"

namespace passlens {

/// The nodes inside one open node, and the edges among them, as indices into the scene.
struct Members {
  std::vector<int> nodes;
  std::vector<int> edges;
};

/// The members of a group, split into pieces that are small enough for Graphviz.
struct Partition {
  /// These nodes have no edges, and are packed in rows outside the pieces.
  std::vector<int> loose;
  /// An edge into the next piece is listed in both pieces.
  std::vector<Members> pieces;
};

/// Cuts where few edges cross, and cuts a stretch that repeats in the same places. An edge that
/// would pass over a whole piece, or is one of too many, is marked as far.
Partition cutUp(const Members& members, Outline& outline);

} // namespace passlens
