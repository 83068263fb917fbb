#pragma once

#include "widgets/figure/figure_drawing.h"

#include <QAbstractScrollArea>

namespace passlens {

/// Shows a figure at its own width. The mouse and the arrow keys point at elements, or at ops.
class FigurePanel : public QAbstractScrollArea {
  Q_OBJECT

public:
  explicit FigurePanel(const QString& accessibleName);

  void setFigure(const Figure& figure);
  const Figure& figure() const { return figure_; }
  /// Null if the figure has no elements.
  const Cell* pointed() const { return pointed_; }
  QByteArray svg() const { return svgOf(figure_, theme(), pointed_); }

  /// In the viewport. Empty unless a cell or a line has this text.
  QRectF areaOf(const QString& text) const;

signals:
  /// With the element's formula, or nothing.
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
  /// The nearest in a direction that can be pointed at or chosen.
  const Mark* markBeside(QPointF direction) const;
  void pointAt(const Cell* cell);

  Figure figure_;
  std::optional<FigureDrawing> drawing_;
  const Cell* pointed_ = nullptr;
  /// The line of an op that the keys are on.
  std::optional<QRectF> cursor_;
};

} // namespace passlens
