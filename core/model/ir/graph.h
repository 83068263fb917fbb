#pragma once

#include "core/model/common/ids.h"
#include "core/model/ir/op_kind.h"

#include <QStringList>

namespace passlens {

enum class NodeKind {
  Op,
  Constant,
  Argument,
  Block,
  // Only a scene has the kinds from here on.
  /// The ops that came from one op of the user's file.
  Source,
  /// Equal layers in a row, and one of them.
  Repeat,
  Layer,
  /// The ops whose names in their locations start alike.
  Scope,
  /// Ops that the step's pass removed.
  Ghost,
};

/// What the step's pass did to an op.
enum class Change { Kept, Changed, Added, Removed };

/// The role of the ops nested in a node, which decides whether the node starts folded.
enum class Body {
  /// The body of a module or a function.
  Main,
  /// The body of a loop, a branch or a block.
  Nested,
  /// A body that is computed for each element, as in a linalg.generic.
  Formula,
  /// A body that is not printed, as in a linalg.matmul.
  Implied,
};

struct GraphNode {
  NodeKind kind = NodeKind::Op;
  /// A block has the id of its last op, and an argument has none.
  OpId op = OpId::None;
  int parent = -1;
  QString name;
  /// A symbol, a layer's name, or a constant's value.
  QString detail;
  /// The value's name and type are written like "%3" and "1x8x8x4 f32".
  QString value;
  QString type;
  /// The op of step 0 that this node came from.
  OpId origin = OpId::None;
  Change change = Change::Kept;
  Body body = Body::Nested;
  /// Whether the op only provides storage for other ops' results, as tensor.empty does.
  bool isScratch = false;
  OpKind work = OpKind::Other;
  /// The attributes that tell most about the op, such as "stride 2x2".
  QStringList facts;
  /// Whether `detail` is the name in the op's location.
  bool isNamed = false;
  PASSLENS_FIELDS(GraphNode, kind, op, parent, name, detail, value, type, origin, change, body,
                  isScratch, work, facts, isNamed)
};

enum class EdgeKind {
  Value,
  /// One op must follow another: it uses a buffer that the other wrote, say.
  Order,
  /// Control flows from one block to another.
  Branch,
  /// A value is passed to a block argument. The edge is followed, but not drawn.
  Passed,
};

struct GraphEdge {
  int from = 0;
  int to = 0;
  EdgeKind kind = EdgeKind::Value;
  QString label;
  /// If the source has several results, these say which one is used, as "#1", and its type.
  QString result;
  QString type;
  /// The name of the operand, for an edge from a constant.
  QString operand;
  PASSLENS_FIELDS(GraphEdge, from, to, kind, label, result, type, operand)
};

struct Origin {
  OpId op = OpId::None;
  QString name;
  QString detail;
  PASSLENS_FIELDS(Origin, op, name, detail)
};

/// An op that the step's pass removed.
struct RemovedOp {
  QString name;
  OpId replacement = OpId::None;
  PASSLENS_FIELDS(RemovedOp, name, replacement)
};

/// All of a step's IR as nodes and edges, before any choice of what to show.
struct Graph {
  /// Each node is followed by the nodes nested in it.
  QList<GraphNode> nodes;
  QList<GraphEdge> edges;
  QList<Origin> origins;
  QList<RemovedOp> removed;
  PASSLENS_FIELDS(Graph, nodes, edges, origins, removed)
};

} // namespace passlens
