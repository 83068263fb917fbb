#include "core/render/painter_canvas.h"

#include <QPainterPath>

namespace passlens {

PainterCanvas::PainterCanvas(QPainter& painter)
    : painter_(painter), inView_(painter.worldTransform()
                                     .inverted()
                                     .mapRect(QRectF(painter.window()))
                                     .adjusted(-50, -50, 50, 50)) {
  painter.setRenderHint(QPainter::Antialiasing);
}

void PainterCanvas::box(const QRectF& area, qreal radius, const QColor& fill, const QColor& outline,
                        qreal width) {
  // The box is clipped, since a function can be too wide for Qt's rasterizer.
  const QRectF shown = area & inView_;
  if (shown.isEmpty())
    return;
  painter_.setPen(outline.isValid() ? QPen(outline, width) : QPen(Qt::NoPen));
  painter_.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
  painter_.drawRoundedRect(shown, radius, radius);
}

void PainterCanvas::curve(const Route& route, const QColor& colour, qreal width, bool isDashed) {
  QPainterPath path(route.first());
  for (qsizetype point = 1; point + 2 < route.size(); point += 3)
    path.cubicTo(route[point], route[point + 1], route[point + 2]);
  painter_.strokePath(path, QPen(colour, width, isDashed ? Qt::DashLine : Qt::SolidLine));
}

void PainterCanvas::triangle(const std::array<QPointF, 3>& corners, const QColor& fill) {
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(fill);
  painter_.drawConvexPolygon(corners.data(), 3);
}

void PainterCanvas::text(QPointF start, const QString& text, qreal size, const QColor& colour,
                         bool isBold) {
  if (QFont font = painter_.font(); font.pixelSize() != qRound(size) || font.bold() != isBold) {
    font.setFamilies({"DejaVu Sans Mono", "monospace"});
    font.setPixelSize(qRound(size));
    font.setBold(isBold);
    // Hinting would round each letter's width, at 100% only.
    font.setHintingPreference(QFont::PreferNoHinting);
    painter_.setFont(font);
  }
  painter_.setPen(colour);
  painter_.drawText(start, text);
}

} // namespace passlens
