#include "core/render/layout/layers.h"

#include "core/model/common/words.h"
#include "core/render/layout/repeats.h"

#include <map>

namespace passlens {
namespace {

/// A layer with fewer ops gets no node of its own in an open repeat.
constexpr int fewestOpsOfLayer = 4;

/// Reads "model/block1/conv;fused" or "encoder.layer.0.attention".
QStringList scopesOf(const GraphNode& node) {
  constexpr qsizetype deepest = 16;
  const QString name = node.isNamed ? node.detail.section(';', 0, 0) : QString();
  return name.split(name.contains('/') ? '/' : '.', Qt::SkipEmptyParts).mid(0, deepest);
}

class LayerFinder {
public:
  explicit LayerFinder(const Graph& graph)
      : graph_(graph), shapes_(graph.nodes.size()), members_(graph.nodes.size()),
        crossings_(graph.nodes.size()) {
    tree_.groupOf.assign(graph.nodes.size(), -1);
  }

  LayerTree find() {
    for (int index = 1; index < graph_.nodes.size(); ++index) {
      if (const GraphNode& node = graph_.nodes[index]; node.kind == NodeKind::Op)
        members_[node.parent].push_back(index);
    }
    findShapes();
    // The functions of a module are what an overview is meant to show.
    for (const std::vector<int>& ops : members_)
      if (ops.size() > 2 && graph_.nodes[ops[0]].body != Body::Main && !groupByNames(ops))
        groupByStructure(ops);
    adoptArguments();
    return std::move(tree_);
  }

private:
  /// Ops have one shape if they and their bodies have the same names, types and telling attributes.
  void findShapes() {
    for (const GraphEdge& edge : graph_.edges) {
      if (edge.kind != EdgeKind::Value)
        continue;
      const GraphNode& source = graph_.nodes[edge.from];
      shapes_[edge.to] = qHashMulti(shapes_[edge.to], source.type);
      if (source.kind == NodeKind::Op && source.parent == graph_.nodes[edge.to].parent) {
        ++crossings_[edge.from];
        --crossings_[edge.to];
      }
    }
    for (qsizetype index = graph_.nodes.size() - 1; index > 0; --index) {
      const GraphNode& node = graph_.nodes[index];
      if (node.kind != NodeKind::Op && node.kind != NodeKind::Block)
        continue;
      shapes_[index] = qHashMulti(shapes_[index], node.name, node.type, node.facts);
      shapes_[node.parent] = qHashMulti(shapes_[node.parent], shapes_[index]);
    }
  }

  int add(LayerTree::Group group) {
    tree_.groups.push_back(std::move(group));
    return static_cast<int>(tree_.groups.size()) - 1;
  }

  bool groupByNames(const std::vector<int>& ops) {
    std::map<QStringList, size_t> sizes;
    for (const int op : ops)
      for (QStringList path; const QString& scope : scopesOf(graph_.nodes[op]))
        ++sizes[path << scope];
    const bool areMostNamed =
        2 * std::ranges::count_if(ops, [&](int op) { return graph_.nodes[op].isNamed; }) >
        std::ssize(ops);
    // A scope gets a node only if it sets several ops apart from their neighbours.
    std::map<QStringList, int> groups;
    for (const int op : areMostNamed ? ops : std::vector<int>()) {
      QStringList path;
      qsizetype outerDepth = 0;
      size_t outerSize = ops.size();
      for (const QString& scope : scopesOf(graph_.nodes[op])) {
        const size_t size = sizes[path << scope];
        if (size < 2 || 10 * size > 9 * outerSize)
          continue;
        const auto [group, isNew] = groups.try_emplace(path);
        if (isNew) {
          const auto id = qHashMulti(0, path, graph_.nodes[graph_.nodes[op].parent].detail);
          group->second = add({{NodeKind::Scope, static_cast<OpId>(id % INT_MAX)},
                               tree_.groupOf[op],
                               path.mid(std::max(outerDepth, path.size() - 2)).join('/'),
                               counted(static_cast<qsizetype>(size), "op")});
        }
        tree_.groupOf[op] = group->second;
        outerDepth = path.size();
        outerSize = size;
      }
    }
    return !groups.empty();
  }

  void groupByStructure(const std::vector<int>& ops) {
    std::vector<size_t> shapes;
    // A layer starts where fewest values pass from the ops before to those after.
    std::vector<int> costs{0};
    for (const int op : ops) {
      shapes.push_back(shapes_[op]);
      costs.push_back(costs.back() + crossings_[op]);
    }
    for (const Repeat& repeat : repeatsIn(shapes, costs)) {
      const GraphNode& first = graph_.nodes[ops[repeat.start]];
      const int whole = add(
          {{NodeKind::Repeat, first.op},
           -1,
           QString("%1 × %2").arg(grouped(repeat.count), repeat.period == 1 ? first.name : "layer"),
           counted(repeat.period, "op") + " each"});
      int group = whole;
      for (int place = 0; place < repeat.period * repeat.count; ++place) {
        const int op = ops[repeat.start + place];
        if (repeat.period >= fewestOpsOfLayer && place % repeat.period == 0)
          group = add({{NodeKind::Layer, graph_.nodes[op].op},
                       whole,
                       QString("layer %1").arg((place / repeat.period) + 1),
                       counted(repeat.period, "op")});
        tree_.groupOf[op] = group;
      }
    }
  }

  void adoptArguments() {
    std::vector<bool> isSeen(graph_.nodes.size());
    for (const GraphEdge& edge : graph_.edges) {
      const GraphNode& source = graph_.nodes[edge.from];
      if (source.kind != NodeKind::Argument)
        continue;
      int user = edge.to;
      while (user > 0 && graph_.nodes[user].parent != source.parent)
        user = graph_.nodes[user].parent;
      int other = graph_.nodes[user].kind == NodeKind::Op ? tree_.groupOf[user] : -1;
      int& group = tree_.groupOf[edge.from];
      group = isSeen[edge.from] ? group : other;
      isSeen[edge.from] = true;
      while (group != other) {
        int& inner = group > other ? group : other;
        inner = tree_.groups[inner].parent;
      }
    }
  }

  const Graph& graph_;
  LayerTree tree_;
  std::vector<size_t> shapes_;
  /// Lists the ops directly in each node.
  std::vector<std::vector<int>> members_;
  /// Counts the uses of each op's results by its siblings, less its own uses of theirs.
  std::vector<int> crossings_;
};

} // namespace

LayerTree layersOf(const Graph& graph) {
  return LayerFinder(graph).find();
}

} // namespace passlens
