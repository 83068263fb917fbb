#pragma once

#include "widgets/graph/overview.h"

#include <QWidget>

namespace passlens {

/// The whole graph in a corner, with its badges, the selection and the part that is in view.
class Minimap : public QWidget {
  Q_OBJECT

public:
  explicit Minimap(QWidget* parent);

  void setContent(const Scene& scene, const Overview* overview, const Badges& badges, int selected);
  void setView(const QRectF& view);

signals:
  void pointedAt(QPointF inScene);

protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

private:
  QTransform fromScene_;
  QPixmap content_;
  QRectF view_;
};

} // namespace passlens
