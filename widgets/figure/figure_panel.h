#pragma once

#include "core/render/figure_drawing.h"
#include "widgets/style/theme.h"

#include <QAbstractScrollArea>

namespace passlens {

/// Shows a figure at its own width. The mouse and the arrow keys point at elements, or at ops.
class FigurePanel : public QAbstractScrollArea {
  Q_OBJECT

public:
  explicit FigurePanel(const QString& accessibleName);

  void setFigure(const Figure& figure);
  const Figure& figure() const { return figure_; }
  /// Returns null if the figure has no elements.
  const Cell* pointed() const { return pointed_; }
  QByteArray svg() const { return svgOf(figure_, theme(), pointed_); }

  /// Returns the viewport area of the cell or line with this text, or an empty one.
  QRectF areaOf(const QString& text) const;

signals:
  /// Carries the formula of the element that is pointed at, or an empty string.
  void pointedAt(const QString& formula);
  void opChosen(const passlens::Subject& subject);

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  using Mark = FigureDrawing::Mark;

  void layOut();
  const Mark* markAt(QPointF place) const;
  /// Returns the nearest mark in a direction that can be pointed at or chosen.
  const Mark* markBeside(QPointF direction) const;
  void pointAt(const Cell* cell);

  Figure figure_;
  std::optional<FigureDrawing> drawing_;
  const Cell* pointed_ = nullptr;
  /// Holds the area of the op's line that the keyboard cursor is on.
  std::optional<QRectF> cursor_;
};

} // namespace passlens
