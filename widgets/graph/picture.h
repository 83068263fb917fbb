#pragma once

#include "core/model/scene.h"

#include <memory>
#include <unordered_map>

namespace passlens {

/// A scene with the indices that make its cost follow what is in view. It is made off the window's
/// thread, and never changed.
class Picture {
public:
  Picture(Graph wholeGraph, Scene laidOut);

  const Graph graph;
  const Scene scene;

  /// In order. Some may lie just outside.
  std::vector<int> nodesIn(const QRectF& area) const { return collect(nodeCells_, area); }
  std::vector<int> edgesIn(const QRectF& area) const { return collect(edgeCells_, area); }
  /// An open node counts only in its head. -1 if there is none, as in what follows.
  int nodeAt(QPointF point) const;
  /// One that is not open, from within `area`.
  int nodeNearCentreOf(const QRectF& area) const;
  /// The node that shows an op or is folded over it; for a constant, its first user.
  int nodeOf(OpId op) const;
  int nodeWith(FoldKey key) const;
  /// The node here for the same op as a node of another step, or else for one of the same origin.
  int counterpartOf(const Picture& other, int node) const;

  const std::vector<int>& edgesAt(int node) const { return edgesAt_[node]; }
  /// The nodes one edge before (-1) or after (+1), from left to right. Where there are none, the
  /// way leads out of a group or into it.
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
