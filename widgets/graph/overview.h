#pragma once

#include "widgets/graph/drawing.h"

#include <QPainter>

namespace passlens {

/// Boxes and straight lines, for a distance at which nothing more could be told apart.
void sketch(QPainter& painter, const Scene& scene, const std::vector<int>& nodes,
            const std::vector<int>& edges, const Look& look);

/// A whole scene as images, each half the size of the last, so that the view from afar costs the
/// same for any number of ops. It is made off the window's thread.
class Overview {
public:
  Overview(const Scene& scene, const Look& look);

  /// Whether it is sharp at so many device pixels for one of the scene.
  bool serves(qreal scale) const { return scale <= scale_; }
  /// Through a painter that takes the scene's coordinates.
  void paint(QPainter& painter, qreal scale) const;

private:
  QRectF bounds_;
  qreal scale_;
  std::vector<QImage> images_;
};

} // namespace passlens
