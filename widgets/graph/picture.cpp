#include "widgets/graph/picture.h"

#include <QPolygonF>
#include <QtMath>

namespace passlens {

Picture::Picture(Graph wholeGraph, Scene laidOut)
    : graph(std::move(wholeGraph)), scene(std::move(laidOut)),
      cellSize_(std::max(512.0, std::sqrt(scene.bounds.width() * scene.bounds.height() / 250'000))),
      grid_(qCeil(scene.bounds.width() / cellSize_), qCeil(scene.bounds.height() / cellSize_)),
      nodeCells_(static_cast<size_t>(grid_.width()) * grid_.height()),
      edgeCells_(nodeCells_.size()), edgesAt_(scene.nodes.size()) {
  for (int index = 0; index < scene.nodes.size(); ++index)
    enter(nodeCells_, index, scene.nodes[index].box.adjusted(-60, -10, 60, 30));
  for (int index = 0; index < scene.edges.size(); ++index) {
    const SceneEdge& edge = scene.edges[index];
    edgesAt_[edge.from].push_back(index);
    edgesAt_[edge.to].push_back(index);
    for (qsizetype start = 0; start + 3 < edge.route.size(); start += 3)
      enter(edgeCells_, index, QPolygonF(edge.route.sliced(start, 4)).boundingRect());
  }
  for (int index = 0; index < graph.nodes.size(); ++index)
    if (graph.nodes[index].kind != NodeKind::Block && scene.homes[index] >= 0)
      nodeOfOp_[graph.nodes[index].op] = scene.homes[index];
  for (const GraphEdge& edge : graph.edges)
    if (graph.nodes[edge.from].kind == NodeKind::Constant && scene.homes[edge.to] >= 0)
      nodeOfOp_.try_emplace(graph.nodes[edge.from].op, scene.homes[edge.to]);
  nodeOfOp_.erase(OpId::None);
}

QRect Picture::cellsOver(const QRectF& area) const {
  const auto cellOf = [&](QPointF point) {
    point = (point - scene.bounds.topLeft()) / cellSize_;
    return QPoint(qFloor(point.x()), qFloor(point.y()));
  };
  return QRect(cellOf(area.topLeft()), cellOf(area.bottomRight())) & QRect({}, grid_);
}

void Picture::enter(Cells& cells, int index, const QRectF& area) const {
  const QRect range = cellsOver(area);
  for (int row = range.top(); row <= range.bottom(); ++row)
    for (int column = range.left(); column <= range.right(); ++column)
      if (std::vector<int>& cell = cells[(row * grid_.width()) + column];
          cell.empty() || cell.back() != index)
        cell.push_back(index);
}

std::vector<int> Picture::collect(const Cells& cells, const QRectF& area) const {
  const QRect range = cellsOver(area);
  std::vector<int> found;
  for (int row = range.top(); row <= range.bottom(); ++row)
    for (int column = range.left(); column <= range.right(); ++column)
      std::ranges::copy(cells[(row * grid_.width()) + column], std::back_inserter(found));
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

int Picture::nodeAt(QPointF point) const {
  int found = -1;
  for (const int index : nodesIn({point, point})) {
    const SceneNode& node = scene.nodes[index];
    found = QRectF(node.box.topLeft(), QSizeF(node.box.width(), node.headHeight())).contains(point)
                ? index
                : found;
  }
  return found;
}

int Picture::nodeNearCentreOf(const QRectF& area) const {
  std::pair<qreal, int> nearest(HUGE_VAL, -1);
  for (const int index : nodesIn(area))
    if (const SceneNode& node = scene.nodes[index];
        node.fold != Fold::Open && node.kind != NodeKind::Argument)
      nearest = std::min(nearest, {(node.box.center() - area.center()).manhattanLength(), index});
  return nearest.second;
}

int Picture::nodeOf(OpId op) const {
  const auto found = nodeOfOp_.find(op);
  return found == nodeOfOp_.end() ? -1 : found->second;
}

int Picture::nodeWith(FoldKey key) const {
  const auto found = std::ranges::find(scene.nodes, key, &SceneNode::key);
  return found == scene.nodes.end() ? -1 : static_cast<int>(found - scene.nodes.begin());
}

int Picture::counterpartOf(const Picture& other, int node) const {
  const GraphNode& shown =
      other.graph.nodes[other.scene.homes.indexOf(node) < 0 ? 0 : other.scene.homes.indexOf(node)];
  int counterpart = nodeOf(shown.op);
  for (qsizetype index = graph.nodes.size() - 1; index >= 0 && counterpart < 0; --index)
    counterpart = graph.nodes[index].origin == shown.origin ? scene.homes[index] : -1;
  return counterpart;
}

std::vector<int> Picture::neighboursOf(int node, int direction) const {
  std::vector<int> neighbours;
  for (const int index : edgesAt_[node])
    if (const SceneEdge& edge = scene.edges[index]; (direction > 0 ? edge.from : edge.to) == node)
      neighbours.push_back(direction > 0 ? edge.to : edge.from);
  std::ranges::sort(neighbours, {},
                    [&](int neighbour) { return scene.nodes[neighbour].box.center().x(); });
  if (direction > 0 && scene.nodes[node].fold == Fold::Open)
    for (int member = node + 1; member < scene.nodes.size(); ++member)
      if (scene.nodes[member].parent == node &&
          std::ranges::none_of(edgesAt_[member],
                               [&](int edge) { return scene.edges[edge].to == member; }))
        neighbours.push_back(member);
  if (const int parent = scene.nodes[node].parent;
      neighbours.empty() && direction < 0 && parent >= 0)
    neighbours.push_back(parent);
  return neighbours;
}

} // namespace passlens
