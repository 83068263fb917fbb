#pragma once

#include "core/model/figure.h"
#include "widgets/graph/canvas.h"
#include "widgets/style/theme.h"

namespace passlens {

/// A figure laid out at one width. It points into the figure, which must outlive it.
class FigureDrawing {
public:
  /// A box with a text in its middle, or a line of text.
  struct Mark {
    QRectF area;
    QString text;
    /// Nothing for a line of text.
    std::optional<Ink> ink;
    Paragraph::Role role = Paragraph::Role::Prose;
    const Cell* cell = nullptr;
    Subject subject;
  };

  FigureDrawing(const Figure& figure, qreal width);

  QSizeF size() const { return {width_, bottom_}; }
  const std::vector<Mark>& marks() const { return marks_; }

  /// `pointed` and the cells that make it are lit. It may be null.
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

/// With its title, and the formula of `pointed`, which may be null.
QByteArray svgOf(const Figure& figure, const Theme& colours, const Cell* pointed);

} // namespace passlens
