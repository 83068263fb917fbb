#pragma once

#include "core/render/canvas.h"

#include <QPainter>

namespace passlens {

class PainterCanvas final : public Canvas {
public:
  explicit PainterCanvas(QPainter& painter);

  void box(const QRectF& area, qreal radius, const QColor& fill, const QColor& outline,
           qreal width) override;
  void curve(const Route& route, const QColor& colour, qreal width, bool isDashed) override;
  void triangle(const std::array<QPointF, 3>& corners, const QColor& fill) override;
  void text(QPointF start, const QString& text, qreal size, const QColor& colour,
            bool isBold) override;

private:
  QPainter& painter_;
  /// The visible area in scene coordinates, with a small margin.
  QRectF inView_;
};

} // namespace passlens
