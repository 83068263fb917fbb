#include "core/render/svg_canvas.h"

#include <charconv>
#include <span>

namespace passlens {
namespace {

QString numberOf(qreal value) {
  // to_chars is several times as fast as QString::number, and a file has millions of numbers.
  std::array<char, 32> digits{};
  return QLatin1String(digits.data(),
                       std::to_chars(digits.begin(), digits.end(), std::round(value * 10) / 10,
                                     std::chars_format::fixed)
                           .ptr);
}

QString pointsOf(std::span<const QPointF> points) {
  QString text;
  for (const QPointF point : points)
    text += numberOf(point.x()) + ',' + numberOf(point.y()) + ' ';
  return text.chopped(1);
}

} // namespace

SvgCanvas::SvgCanvas(const QRectF& bounds) {
  xml_.setAutoFormatting(true);
  xml_.setAutoFormattingIndent(0);
  xml_.writeStartElement("svg");
  xml_.writeDefaultNamespace("http://www.w3.org/2000/svg");
  set("width", bounds.width());
  set("height", bounds.height());
  set("viewBox", pointsOf(std::array{bounds.topLeft(), QPointF(bounds.width(), bounds.height())}));
  set("font-family", "DejaVu Sans Mono, Menlo, monospace");
  set("fill", "none");
}

QByteArray SvgCanvas::finish() {
  xml_.writeEndDocument();
  return text_.trimmed().toUtf8() + '\n';
}

void SvgCanvas::set(const char* name, qreal value) {
  set(name, numberOf(value));
}

void SvgCanvas::paint(const QColor& fill, const QColor& outline, qreal width) {
  if (fill.isValid())
    set("fill", fill.name());
  if (outline.isValid())
    set("stroke", outline.name());
  if (outline.isValid() && width != 1)
    set("stroke-width", width);
}

void SvgCanvas::box(const QRectF& area, qreal radius, const QColor& fill, const QColor& outline,
                    qreal width) {
  xml_.writeEmptyElement("rect");
  for (const auto& [name, value] : {std::pair("x", area.x()),
                                    {"y", area.y()},
                                    {"width", area.width()},
                                    {"height", area.height()},
                                    {"rx", radius}})
    set(name, value);
  paint(fill, outline, width);
}

void SvgCanvas::curve(const Route& route, const QColor& colour, qreal width, bool isDashed) {
  const std::span points(route.constData(), route.size());
  xml_.writeEmptyElement("path");
  set("d", 'M' + pointsOf(points.first(1)) + 'C' + pointsOf(points.subspan(1)));
  paint({}, colour, width);
  if (isDashed)
    set("stroke-dasharray", "4 3");
}

void SvgCanvas::triangle(const std::array<QPointF, 3>& corners, const QColor& fill) {
  xml_.writeEmptyElement("polygon");
  set("points", pointsOf(corners));
  paint(fill, {}, 1);
}

void SvgCanvas::text(QPointF start, const QString& text, qreal size, const QColor& colour,
                     bool isBold) {
  xml_.writeStartElement("text");
  set("x", start.x());
  set("y", start.y());
  set("font-size", size);
  if (isBold)
    set("font-weight", "bold");
  paint(colour, {}, 1);
  xml_.writeCharacters(text);
  xml_.writeEndElement();
}

} // namespace passlens
