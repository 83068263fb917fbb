#include "core/render/layout/routes.h"

namespace passlens {

void swoopTo(Route& route, QPointF end) {
  const QPointF start = route.last();
  const QPointF pull(0, std::abs(end.y() - start.y()) / 2);
  route += {start + pull, end - pull, end};
}

void turnThrough(Route& route, const QList<QPointF>& corners) {
  const auto towards = [](QPointF from, QPointF to) {
    const qreal distance = (to - from).manhattanLength();
    return distance == 0 ? from : from + ((to - from) * std::min(10 / distance, 0.5));
  };
  for (qsizetype index = 0; index < corners.size(); ++index) {
    const QPointF start = route.last();
    const QPointF corner = corners[index];
    const bool isEnd = index + 1 == corners.size();
    const QPointF stop = isEnd ? corner : towards(corner, start);
    route += {start, stop, stop};
    if (!isEnd)
      route += {corner, corner, towards(corner, corners[index + 1])};
  }
}

Route moved(Route route, QPointF offset) {
  for (QPointF& point : route)
    point += offset;
  return route;
}

void keepFalling(Route& route) {
  for (qsizetype end = 3; end < route.size(); end += 3) {
    const qreal top = route[end - 3].y();
    route[end].setY(std::clamp(route[end].y(), top, route.last().y()));
    for (const qsizetype control : {end - 2, end - 1})
      route[control].setY(std::clamp(route[control].y(), top, route[end].y()));
  }
}

} // namespace passlens
