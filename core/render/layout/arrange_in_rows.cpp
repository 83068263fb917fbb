#include "core/render/layout/piece.h"
#include "core/render/layout/routes.h"

#include <map>

namespace passlens {

Arrangement arrangeInRows(const Piece& piece) {
  const int count = static_cast<int>(piece.boxes.size());
  std::vector<int> rowOf(count);
  auto edges = piece.edges;
  std::ranges::sort(edges);
  for (const auto& [from, to] : edges)
    if (from < to && piece.boxes[from].role == Piece::Role::Box)
      rowOf[to] = std::max(rowOf[to], rowOf[from] + 1);
  std::map<int, std::vector<int>> rows;
  for (int box = 0; box < count; ++box) {
    const Piece::Role role = piece.boxes[box].role;
    rows[role == Piece::Role::TopPin      ? -1
         : role == Piece::Role::BottomPin ? INT_MAX
                                          : rowOf[box]]
        .push_back(box);
  }

  Arrangement arrangement{{}, std::vector<QRectF>(count), {}};
  QRectF bounds;
  for (qreal top = 0; const auto& [number, row] : rows) {
    qreal width = -boxGap;
    for (const int box : row)
      width += piece.boxes[box].width + boxGap;
    for (qreal left = -width / 2; const int box : row) {
      arrangement.boxes[box] = QRectF(left, top, piece.boxes[box].width, piece.boxes[box].height);
      bounds |= arrangement.boxes[box];
      left += piece.boxes[box].width + boxGap;
    }
    top = bounds.bottom() + rowGap;
  }
  arrangement.size = bounds.size();
  for (QRectF& box : arrangement.boxes)
    box.translate(-bounds.topLeft());
  for (const auto& [from, to] : piece.edges) {
    Route& route = arrangement.routes.emplace_back(
        Route{{arrangement.boxes[from].center().x(), arrangement.boxes[from].bottom()}});
    swoopTo(route, {arrangement.boxes[to].center().x(), arrangement.boxes[to].top()});
  }
  return arrangement;
}

} // namespace passlens
