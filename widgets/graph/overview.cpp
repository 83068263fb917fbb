#include "widgets/graph/overview.h"

namespace passlens {

void sketch(QPainter& painter, const Scene& scene, const std::vector<int>& nodes,
            const std::vector<int>& edges, const Look& look) {
  const QTransform toDevice = painter.worldTransform();
  const QRectF inView = QRectF(painter.window()).adjusted(-2, -2, 2, 2);
  painter.save();
  painter.resetTransform();
  for (const int index : nodes) {
    if (const SceneNode& node = scene.nodes[index]; node.fold == Fold::Open) {
      const QRectF box = toDevice.mapRect(node.box) & inView;
      painter.fillRect(box, look.backgroundOf(node));
      painter.setPen(QPen(look.theme->tint(look.colourOf(node), 0.4F), 0));
      painter.drawRect(box);
    }
  }
  QList<QLineF> lines;
  for (const int index : edges) {
    const SceneEdge& edge = scene.edges[index];
    QPointF from(scene.nodes[edge.from].box.center().x(), scene.nodes[edge.from].box.bottom());
    for (qsizetype point = 3; point < edge.route.size(); point += 3)
      lines += toDevice.map(QLineF(std::exchange(from, edge.route[point]), edge.route[point]));
  }
  painter.setPen(QPen(look.theme->tint(look.theme->faint, 0.5F), 0));
  painter.drawLines(lines);
  for (const int index : nodes)
    if (const SceneNode& node = scene.nodes[index]; node.fold != Fold::Open)
      painter.fillRect(
          toDevice.mapRect(node.box),
          look.theme->tint(look.colourOf(node), node.kind == NodeKind::Argument ? 0.45F : 0.85F));
  painter.restore();
}

Overview::Overview(const Scene& scene, const Look& look) : bounds_(scene.bounds) {
  constexpr qreal minimapSide = 300;
  constexpr qreal mostPixels = 20e6;
  constexpr qreal longestSide = 16000;
  scale_ = std::min({std::max(0.16, minimapSide / std::max(bounds_.width(), bounds_.height())),
                     std::sqrt(mostPixels / (bounds_.width() * bounds_.height())),
                     longestSide / std::max(bounds_.width(), bounds_.height())});
  QImage image((bounds_.size() * scale_).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  image.fill(look.theme->base);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(scale_, scale_);
  painter.translate(-bounds_.topLeft());
  sketch(painter, scene, allIndices(scene.nodes.size()), allIndices(scene.edges.size()), look);
  painter.end();
  for (images_.push_back(image); std::max(image.width(), image.height()) > 200;
       images_.push_back(image))
    image = image.scaled((image.size() / 2).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                         Qt::SmoothTransformation);
}

void Overview::paint(QPainter& painter, qreal scale) const {
  const int level = std::clamp<int>(static_cast<int>(std::log2(scale_ / scale)), 0,
                                    static_cast<int>(images_.size()) - 1);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(bounds_, images_[level]);
}

} // namespace passlens
