#pragma once

#include "core/model/ir/scene.h"

#include <memory>
#include <unordered_map>

namespace passlens {

/// Holds a scene with a spatial index, so that painting costs only what is in view. It is made off
/// the window's thread, and never changed.
class Picture {
public:
  Picture(Graph wholeGraph, Scene laidOut);

  const Graph graph;
  const Scene scene;

  /// These return sorted indices. Some of the nodes or edges may lie just outside the area.
  std::vector<int> nodesIn(const QRectF& area) const { return collect(nodeCells_, area); }
  std::vector<int> edgesIn(const QRectF& area) const { return collect(edgeCells_, area); }
  /// Only the head of an open node counts. This and the next lookups return -1 for no node.
  int nodeAt(QPointF point) const;
  /// Returns the node in `area` that is nearest to its centre and is not open.
  int nodeNearCentreOf(const QRectF& area) const;
  /// Returns the node that shows an op or is folded over it, or the first user of a constant.
  int nodeOf(OpId op) const;
  int nodeWith(FoldKey key) const;
  /// Returns the node with the same op as a node of another step, or else with the same origin.
  int counterpartOf(const Picture& other, int node) const;

  const std::vector<int>& edgesAt(int node) const { return edgesAt_[node]; }
  /// Returns the nodes one edge before (-1) or after (+1), from left to right. Going forward also
  /// enters an open group, and going back from a node without inputs leaves its group.
  std::vector<int> neighboursOf(int node, int direction) const;

private:
  using Cells = std::vector<std::vector<int>>;

  QRect cellsOver(const QRectF& area) const;
  void enter(Cells& cells, int index, const QRectF& area) const;
  std::vector<int> collect(const Cells& cells, const QRectF& area) const;

  qreal cellSize_;
  QSize grid_;
  Cells nodeCells_;
  Cells edgeCells_;
  std::vector<std::vector<int>> edgesAt_;
  std::unordered_map<OpId, int> nodeOfOp_;
};

using PicturePtr = std::shared_ptr<const Picture>;

} // namespace passlens
