#pragma once

#include "core/render/graph_drawing.h"

#include <QPainter>

namespace passlens {

/// Paints only boxes and straight lines, for a zoom at which no detail could be seen.
void sketch(QPainter& painter, const Scene& scene, const std::vector<int>& nodes,
            const std::vector<int>& edges, const Look& look);

/// A whole scene as images, each half the size of the last, so that the view from afar costs the
/// same for any number of ops. It is made off the window's thread.
class Overview {
public:
  Overview(const Scene& scene, const Look& look);

  /// Returns whether the overview is sharp at `scale` device pixels per scene unit.
  bool serves(qreal scale) const { return scale <= scale_; }
  /// The painter must take the scene's coordinates.
  void paint(QPainter& painter, qreal scale) const;

private:
  QRectF bounds_;
  qreal scale_;
  std::vector<QImage> images_;
};

} // namespace passlens
