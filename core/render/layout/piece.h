#pragma once

#include "core/model/ir/scene.h"

#include <functional>

namespace passlens {

/// A small flat graph of boxes. Equal pieces have equal layouts, so each is laid out once.
struct Piece {
  /// A pin is a point on the top or bottom side, where an edge comes from or goes to another piece.
  enum class Role { Box, TopPin, BottomPin };

  struct Box {
    int width;
    int height;
    Role role;
    auto operator<=>(const Box&) const = default;
  };

  std::vector<Box> boxes;
  std::vector<std::pair<int, int>> edges;
  auto operator<=>(const Piece&) const = default;
};

/// A piece's geometry, from (0, 0) down and to the right.
struct Arrangement {
  QSizeF size;
  std::vector<QRectF> boxes;
  /// Each route leaves the middle of its source box's bottom side, and ends on the target box.
  std::vector<Route> routes;
};

inline constexpr qreal boxGap = 20;
inline constexpr qreal rowGap = 28;

/// Runs Graphviz's dot, which is not thread-safe and may crash. Returns nullopt if dot fails.
std::optional<Arrangement> arrangeWithDot(const Piece& piece);

/// Puts each box in the row under its lowest source, and ignores crossings.
Arrangement arrangeInRows(const Piece& piece);

using Arrange = std::function<const Arrangement&(const Piece&)>;

} // namespace passlens
