#pragma once

#include "core/model/ir/figure.h"
#include "core/render/canvas.h"
#include "core/render/colours.h"

namespace passlens {

/// A figure laid out at one width. It points into the figure, which must outlive it.
class FigureDrawing {
public:
  /// A box with a text in its middle, or a line of text.
  struct Mark {
    QRectF area;
    QString text;
    /// A line of text has no ink.
    std::optional<Ink> ink;
    Paragraph::Role role = Paragraph::Role::Prose;
    const Cell* cell = nullptr;
    Subject subject;
  };

  FigureDrawing(const Figure& figure, qreal width);

  QSizeF size() const { return {width_, bottom_}; }
  const std::vector<Mark>& marks() const { return marks_; }

  /// Highlights `pointed`, which may be null, and the cells that it is computed from.
  void draw(Canvas& canvas, const Theme& colours, const Cell* pointed) const;

private:
  void add(const Paragraph& paragraph);
  void add(const QList<Grid>& grids);
  void add(const Ruler& ruler);

  qreal width_;
  qreal bottom_ = 0;
  std::vector<Mark> marks_;
  std::vector<QRectF> ticks_;
  std::vector<QRectF> limits_;
};

/// Draws a figure as SVG with its title, and with the formula of `pointed` unless that is null.
QByteArray svgOf(const Figure& figure, const Theme& colours, const Cell* pointed);

} // namespace passlens
