#include "core/render/layout/scene_maker.h"

#include "core/render/layout/routes.h"
#include "core/render/layout/stacking.h"

#include <cmath>
#include <deque>

namespace passlens {
namespace {

constexpr qsizetype mostChips = 5;
constexpr size_t mostKnownPieces = 20'000;
constexpr qreal groupMargin = 14;

void writeFarEdgesAsChips(Outline& outline) {
  Scene& scene = outline.scene;
  for (qsizetype index = 0; index < scene.edges.size(); ++index) {
    if (!outline.links[index].isFar)
      continue;
    const SceneEdge& edge = scene.edges[index];
    outline.addChip(edge.to, outline.links[index].chip);
    if (QString& type = scene.nodes[edge.from].type; !type.endsWith(u'↓'))
      type = (type + " ↓").trimmed();
  }
  for (SceneNode& node : scene.nodes) {
    if (const qsizetype count = node.chips.size(); count > mostChips) {
      node.chips.resize(mostChips - 1);
      node.chips += Chip{QString("and %1 more").arg(count - node.chips.size())};
    }
  }
}

QSizeF headSizeOf(const SceneNode& node) {
  // A foldable node needs room for its fold triangle.
  qreal width =
      metrics::widthOf(node.title, metrics::titleSize) + (node.fold == Fold::Leaf ? 0 : 14);
  for (const QString& detail : node.details)
    width = std::max(width, metrics::widthOf(detail, metrics::smallSize));
  for (const Chip& chip : node.chips)
    width = std::max(width, metrics::widthOf(chip.text, metrics::smallSize));
  // Widths are rounded up, so that pieces whose names differ by a digit are still equal.
  constexpr qreal step = 16;
  return {std::max(std::ceil((width + (2 * metrics::padding)) / step),
                   node.kind == NodeKind::Argument ? 5.0 : 6.0) *
              step,
          node.headHeight()};
}

} // namespace

Scene SceneMaker::make(const Graph& graph, const GraphChoices& choices, bool isCoarse) {
  if (known_.size() > mostKnownPieces)
    known_.clear();
  Outline outline = outlineOf(graph, choices);
  Scene& scene = outline.scene;
  std::deque<Arrangement> coarse;
  const Arrange arrange = [&](const Piece& piece) -> const Arrangement& {
    if (isCoarse)
      return coarse.emplace_back(arrangeInRows(piece));
    if (const auto found = known_.find(piece); found != known_.end())
      return found->second;
    if (auto arrangement = arrangeWithDot(piece))
      return known_[piece] = std::move(*arrangement);
    scene.caveat = "Graphviz failed on a part of the graph";
    return coarse.emplace_back(arrangeInRows(piece));
  };

  const int count = static_cast<int>(scene.nodes.size());
  std::vector<Members> members(count);
  for (int node = 1; node < count; ++node)
    members[scene.nodes[node].parent].nodes.push_back(node);
  for (int edge = 0; edge < scene.edges.size(); ++edge)
    members[scene.nodes[scene.edges[edge].from].parent].edges.push_back(edge);
  std::map<int, Partition> partitions;
  for (int node = 0; node < count; ++node)
    if (!members[node].nodes.empty())
      partitions[node] = cutUp(members[node], outline);
  writeFarEdgesAsChips(outline);

  // Sizes are computed from the inside out, and then positions from the outside in.
  std::vector<QPointF> insets(count);
  for (int index = count - 1; index >= 0; --index) {
    QSizeF size = headSizeOf(scene.nodes[index]);
    if (partitions.contains(index)) {
      const QSizeF inner = stackUp(partitions[index], arrange, scene);
      size.rwidth() = std::max(size.width(), inner.width() + (2 * groupMargin));
      insets[index] = {(size.width() - inner.width()) / 2, size.height() + groupMargin};
      size.rheight() += inner.height() + (2 * groupMargin);
    }
    scene.nodes[index].box.setSize(size);
  }
  const auto originIn = [&](int parent) {
    return scene.nodes[parent].box.topLeft() + insets[parent];
  };
  for (int index = 1; index < count; ++index)
    scene.nodes[index].box.translate(originIn(scene.nodes[index].parent));
  for (SceneEdge& edge : scene.edges)
    edge.route = moved(std::move(edge.route), originIn(scene.nodes[edge.from].parent));
  scene.bounds =
      scene.nodes.value(0).box.adjusted(-groupMargin, -groupMargin, groupMargin, groupMargin);
  return std::move(scene);
}

} // namespace passlens
