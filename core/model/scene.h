#pragma once

#include "core/model/graph.h"

#include <QRectF>

namespace passlens {

/// Names a node that can fold, from step to step.
struct FoldKey {
  NodeKind kind = NodeKind::Op;
  OpId op = OpId::None;
  auto operator<=>(const FoldKey&) const = default;
  PASSLENS_FIELDS(FoldKey, kind, op)
};

enum class Folding { Usual, AllOpen, AllFolded };
enum class Focus { Everything, Feeding, Fed };

/// What of a graph is shown.
struct GraphChoices {
  Folding folding = Folding::Usual;
  /// Exceptions to it.
  QList<FoldKey> opened;
  QList<FoldKey> folded;
  bool groupsBySource = false;
  Focus focus = Focus::Everything;
  QList<OpId> focused;

  void setOpen(FoldKey key, bool isOpen);
  PASSLENS_FIELDS(GraphChoices, folding, opened, folded, groupsBySource, focus, focused)
};

/// An operand that is written inside its user: a constant, or a value that comes from afar.
struct Chip {
  QString text;
  OpId op = OpId::None;
  bool isConstant = false;
  PASSLENS_FIELDS(Chip, text, op, isConstant)
};

enum class Fold { Leaf, Folded, Open };

struct SceneNode {
  NodeKind kind = NodeKind::Op;
  /// For a source, the op of step 0.
  OpId op = OpId::None;
  int parent = -1;
  Fold fold = Fold::Leaf;
  Change change = Change::Kept;
  QString title;
  /// Rows under the title. The chips follow them.
  QStringList details;
  QList<Chip> chips;
  /// What its edges carry. It is written on a stem under the box, from whose end they leave.
  QString type;
  QRectF box;

  FoldKey key() const { return {kind, op}; }
  qreal headHeight() const;
  qreal stemHeight() const;
  QRectF chipBox(int index) const;
  PASSLENS_FIELDS(SceneNode, kind, op, parent, fold, change, title, details, chips, type, box)
};

/// A start, and three points for each cubic Bézier curve that follows.
using Route = QList<QPointF>;

/// Between two nodes of one parent.
struct SceneEdge {
  int from = 0;
  int to = 0;
  EdgeKind kind = EdgeKind::Value;
  QString label;
  /// Empty for an edge from afar, which is a chip in its target.
  Route route;
  PASSLENS_FIELDS(SceneEdge, from, to, kind, label, route)
};

/// A graph that is ready to be drawn, in pixels at 100%.
struct Scene {
  /// Each comes after its parent.
  QList<SceneNode> nodes;
  QList<SceneEdge> edges;
  /// For each node of the graph, the node that shows it or is folded over it, or -1.
  QList<int> homes;
  QRectF bounds;
  /// Why the layout is a coarse one, if it is.
  QString caveat;
  PASSLENS_FIELDS(Scene, nodes, edges, homes, bounds, caveat)
};

/// A scene's text is monospaced, so that it can be measured without a font.
namespace metrics {
inline constexpr qreal titleSize = 12;
inline constexpr qreal smallSize = 10;
inline constexpr qreal titleRow = 24;
inline constexpr qreal smallRow = 14;
inline constexpr qreal padding = 8;
qreal widthOf(const QString& text, qreal size);
} // namespace metrics

/// Users' text as one short line, without the characters that a drawing cannot hold.
QString asLabel(const QString& text, qsizetype longest = 44);

} // namespace passlens
