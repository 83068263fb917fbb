#include "widgets/graph/minimap.h"

#include "widgets/style/theme.h"

#include <QMouseEvent>

namespace passlens {

Minimap::Minimap(QWidget* parent) : QWidget(parent) {
  setAccessibleName("Minimap");
  setCursor(Qt::PointingHandCursor);
  hide();
}

void Minimap::setContent(const Scene& scene, const Overview* overview, const Badges& badges,
                         int selected) {
  const int side =
      std::clamp(std::min(parentWidget()->width(), parentWidget()->height()) / 4, 60, 150);
  const QSizeF fitted = scene.bounds.size().scaled(side, side, Qt::KeepAspectRatio);
  const qreal scale = fitted.width() / scene.bounds.width();
  resize(fitted.toSize().expandedTo({28, 28}) + QSize(8, 8));
  fromScene_ = QTransform::fromTranslate(width() / 2.0, height() / 2.0)
                   .scale(scale, scale)
                   .translate(-scene.bounds.center().x(), -scene.bounds.center().y());

  content_ = QPixmap(size() * devicePixelRatio());
  content_.setDevicePixelRatio(devicePixelRatio());
  content_.fill(theme().base);
  QPainter painter(&content_);
  painter.setTransform(fromScene_);
  if (overview)
    overview->paint(painter, scale * devicePixelRatio());
  painter.resetTransform();
  painter.setRenderHint(QPainter::Antialiasing);
  const auto dot = [&](int node, const QColor& colour, qreal radius) {
    painter.setPen(QPen(theme().base, 0.8));
    painter.setBrush(colour);
    painter.drawEllipse(fromScene_.map(scene.nodes[node].box.center()), radius, radius);
  };
  for (const auto& [node, count] : badges)
    dot(node, theme().error, 2.4);
  if (selected >= 0)
    dot(selected, theme().text, 3);
  update();
}

void Minimap::setView(const QRectF& view) {
  view_ = view;
  update();
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.drawPixmap(0, 0, content_);
  QColor wash = theme().accent;
  wash.setAlpha(40);
  painter.setPen(theme().accent);
  painter.setBrush(wash);
  painter.drawRect(fromScene_.mapRect(view_).toAlignedRect().adjusted(-1, -1, 0, 0) &
                   rect().adjusted(1, 1, -2, -2));
  painter.setPen(theme().border);
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  emit pointedAt(fromScene_.inverted().map(event->position()));
}

} // namespace passlens
