#pragma once

#include "core/model/ir/scene.h"

#include <QColor>

namespace passlens {

/// Draws the few shapes that make up a graph, on screen or into a file. An invalid colour leaves
/// its fill or outline out.
class Canvas {
public:
  virtual ~Canvas() = default;

  virtual void box(const QRectF& area, qreal radius, const QColor& fill, const QColor& outline = {},
                   qreal width = 1) = 0;
  virtual void curve(const Route& route, const QColor& colour, qreal width, bool isDashed) = 0;
  virtual void triangle(const std::array<QPointF, 3>& corners, const QColor& fill) = 0;
  /// Draws monospaced text. `start` is the left end of its baseline.
  virtual void text(QPointF start, const QString& text, qreal size, const QColor& colour,
                    bool isBold = false) = 0;
};

} // namespace passlens
