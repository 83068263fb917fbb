#pragma once

#include "core/model/ids.h"

#include <QList>
#include <QString>

namespace passlens {

/// A `Source` stands for the ops that came from one op of the user's file. Only a scene has them.
enum class NodeKind { Op, Constant, Argument, Block, Source };

/// What the step's pass did to an op.
enum class Change { Kept, Changed, Added };

/// What the ops inside a node are to the reader.
enum class Body {
  /// A module's or a function's.
  Main,
  /// A loop's, a branch's or a block's.
  Nested,
  /// What is computed for each element, as in a linalg.generic.
  Formula,
  /// Not even in the text, as in a linalg.matmul.
  Implied,
};

struct GraphNode {
  NodeKind kind = NodeKind::Op;
  /// A block has that of its last op, and an argument none.
  OpId op = OpId::None;
  int parent = -1;
  QString name;
  /// A symbol, a layer's name, or a constant's value.
  QString detail;
  /// "%3", and "1x8x8x4 f32".
  QString value;
  QString type;
  /// The op of step 0 that it came from.
  OpId origin = OpId::None;
  Change change = Change::Kept;
  Body body = Body::Nested;
  /// Whether it only makes room for others' results, as tensor.empty does.
  bool isScratch = false;
  PASSLENS_FIELDS(GraphNode, kind, op, parent, name, detail, value, type, origin, change, body,
                  isScratch)
};

enum class EdgeKind {
  Value,
  /// One op must follow another: it uses a buffer that the other wrote, say.
  Order,
  /// Between blocks.
  Branch,
  /// Into an argument of a block. It is followed, but not drawn.
  Passed,
};

struct GraphEdge {
  int from = 0;
  int to = 0;
  EdgeKind kind = EdgeKind::Value;
  QString label;
  PASSLENS_FIELDS(GraphEdge, from, to, kind, label)
};

struct Origin {
  OpId op = OpId::None;
  QString name;
  QString detail;
  PASSLENS_FIELDS(Origin, op, name, detail)
};

/// All of a step's IR as nodes and edges, before any choice of what to show.
struct Graph {
  /// Each is followed by those inside it.
  QList<GraphNode> nodes;
  QList<GraphEdge> edges;
  QList<Origin> origins;
  PASSLENS_FIELDS(Graph, nodes, edges, origins)
};

} // namespace passlens
