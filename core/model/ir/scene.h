#pragma once

#include "core/model/ir/graph.h"

#include <QRectF>

namespace passlens {

/// Identifies a foldable node from step to step.
struct FoldKey {
  NodeKind kind = NodeKind::Op;
  OpId op = OpId::None;
  auto operator<=>(const FoldKey&) const = default;
  PASSLENS_FIELDS(FoldKey, kind, op)
};

enum class Folding { Usual, AllOpen, AllFolded };
/// Whether repeated layers and named scopes become nodes, which makes an overview of a model.
enum class Layers { Spread, Grouped, GroupedIfLarge };
enum class Focus { Everything, Feeding, Fed };

/// Selects which parts of a graph are shown.
struct GraphChoices {
  Folding folding = Folding::Usual;
  /// These nodes are exceptions to `folding`.
  QList<FoldKey> opened;
  QList<FoldKey> folded;
  bool groupsBySource = false;
  Focus focus = Focus::Everything;
  QList<OpId> focused;
  Layers layers = Layers::Spread;
  bool showsGhosts = false;

  void setOpen(FoldKey key, bool isOpen);
  PASSLENS_FIELDS(GraphChoices, folding, opened, folded, groupsBySource, focus, focused, layers,
                  showsGhosts)
};

/// An operand that is written inside its user: a constant, or a value whose edge is not drawn.
struct Chip {
  QString text;
  OpId op = OpId::None;
  bool isConstant = false;
  PASSLENS_FIELDS(Chip, text, op, isConstant)
};

enum class Fold { Leaf, Folded, Open };

struct SceneNode {
  NodeKind kind = NodeKind::Op;
  /// For a `Source` node, this is the op of step 0.
  OpId op = OpId::None;
  int parent = -1;
  Fold fold = Fold::Leaf;
  Change change = Change::Kept;
  QString title;
  /// The details are rows under the title. The chips follow them.
  QStringList details;
  QList<Chip> chips;
  /// The type of the outgoing edges is written on a stem under the box, where those edges start.
  QString type;
  QRectF box;
  OpKind work = OpKind::Other;

  FoldKey key() const { return {kind, op}; }
  qreal headHeight() const;
  qreal stemHeight() const;
  QRectF chipBox(int index) const;
  PASSLENS_FIELDS(SceneNode, kind, op, parent, fold, change, title, details, chips, type, box, work)
};

/// A start, and three points for each cubic Bézier curve that follows.
using Route = QList<QPointF>;

/// An edge joins two nodes that have the same parent.
struct SceneEdge {
  int from = 0;
  int to = 0;
  EdgeKind kind = EdgeKind::Value;
  QString label;
  /// The route is empty for a far edge, which is shown as a chip in its target.
  Route route;
  /// The types of the values that the edge stands for, as far as they are known.
  QStringList types;
  PASSLENS_FIELDS(SceneEdge, from, to, kind, label, route, types)
};

/// A graph that is ready to be drawn, in pixels at 100%.
struct Scene {
  /// Each node comes after its parent.
  QList<SceneNode> nodes;
  QList<SceneEdge> edges;
  /// Maps each node of the graph to the scene node that shows it or is folded over it, or to -1.
  QList<int> homes;
  QRectF bounds;
  /// Explains why the layout is coarse, if it is.
  QString caveat;
  bool groupsLayers = false;
  PASSLENS_FIELDS(Scene, nodes, edges, homes, bounds, caveat, groupsLayers)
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

/// Shortens user text to one line, and replaces the characters that cannot be drawn.
QString asLabel(const QString& text, qsizetype longest = 44);

} // namespace passlens
