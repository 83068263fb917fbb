#pragma once

#include "core/render/canvas.h"

#include <QXmlStreamWriter>

namespace passlens {

/// QSvgGenerator is not used: it needs a display's fonts, and repeats its state for each shape.
class SvgCanvas final : public Canvas {
public:
  explicit SvgCanvas(const QRectF& bounds);
  QByteArray finish();

  void box(const QRectF& area, qreal radius, const QColor& fill, const QColor& outline,
           qreal width) override;
  void curve(const Route& route, const QColor& colour, qreal width, bool isDashed) override;
  void triangle(const std::array<QPointF, 3>& corners, const QColor& fill) override;
  void text(QPointF start, const QString& text, qreal size, const QColor& colour,
            bool isBold) override;

private:
  void set(const char* name, const QString& value) {
    xml_.writeAttribute(QLatin1String(name), value);
  }
  void set(const char* name, qreal value);
  void paint(const QColor& fill, const QColor& outline, qreal width);

  QString text_;
  QXmlStreamWriter xml_{&text_};
};

} // namespace passlens
