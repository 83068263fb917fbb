#pragma once

#include "core/model/scene.h"

#include <QColor>

namespace passlens {

/// The few shapes of which a graph is drawn, on screen or into a file. A colour that is not valid
/// leaves its part out.
class Canvas {
public:
  virtual ~Canvas() = default;

  virtual void box(const QRectF& area, qreal radius, const QColor& fill, const QColor& outline = {},
                   qreal width = 1) = 0;
  virtual void curve(const Route& route, const QColor& colour, qreal width, bool isDashed) = 0;
  virtual void triangle(const std::array<QPointF, 3>& corners, const QColor& fill) = 0;
  /// Monospaced, from the left end of its baseline.
  virtual void text(QPointF start, const QString& text, qreal size, const QColor& colour,
                    bool isBold = false) = 0;
};

} // namespace passlens
