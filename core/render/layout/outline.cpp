#include "core/render/layout/outline.h"

#include "core/model/common/words.h"
#include "core/render/layout/layers.h"
#include "core/render/layout/reach.h"

#include <map>
#include <set>

// Every node of the graph gets a home in the scene: a node of its own, or the folded one that hides
// it. An edge is drawn only between siblings, so each is lifted to the two ancestors of its homes
// that share a parent. What that loses, and each constant, is written into the user as a chip.

namespace passlens {
namespace {

/// In a graph with more nodes than this, loops and blocks start folded.
constexpr qsizetype mostNodesWhollyOpen = 2000;

/// A graph with more nodes than this opens on its overview.
constexpr qsizetype mostNodesSpread = 1000;

Chip chipOf(const GraphNode& operand, const QString& name = {}) {
  if (operand.kind != NodeKind::Constant)
    return {asLabel("↑ " + (operand.value.isEmpty()
                                ? operand.name
                                : operand.value + ' ' +
                                      (operand.isScratch ? operand.name : operand.type)),
                    34),
            operand.op};
  // A shape needs no type, and a single number no shape.
  const QString type = operand.type.startsWith("1 ") ? operand.type.sliced(2) : operand.type;
  const QString value = operand.detail.isEmpty()         ? "const " + operand.type
                        : operand.detail.startsWith('[') ? operand.detail
                                                         : operand.detail + " : " + type;
  return {asLabel(name.isEmpty() ? value : name + " = " + value, 40), operand.op, true};
}

class OutlineBuilder {
public:
  OutlineBuilder(const Graph& graph, const GraphChoices& choices)
      : graph_(graph), choices_(choices), isKept_(nodesInFocus(graph, choices)),
        hasOwnNode_(graph.nodes.size()), opened_(choices.opened.begin(), choices.opened.end()),
        folded_(choices.folded.begin(), choices.folded.end()) {
    for (const Origin& origin : graph.origins)
      origins_[origin.op] = &origin;
    scene().homes.fill(-1, graph.nodes.size());
    if (choices.layers == Layers::Grouped ||
        (choices.layers == Layers::GroupedIfLarge && graph.nodes.size() > mostNodesSpread))
      layers_ = layersOf(graph);
    layerNodes_.assign(layers_.groups.size(), -1);
    scene().groupsLayers = choices.layers == Layers::Grouped || !layers_.groups.empty();
  }

  Outline build() {
    for (int index = 0; index < graph_.nodes.size(); ++index)
      if (isKept_[index])
        place(index);
    for (const auto& [node, content] : contents_)
      sumUp(scene().nodes[node], content);
    for (const GraphEdge& edge : graph_.edges)
      if (edge.kind != EdgeKind::Passed && isKept_[edge.to])
        connect(edge);
    if (choices_.showsGhosts)
      addGhosts();
    return std::move(outline_);
  }

private:
  /// What a folded node hides.
  struct Content {
    int ops = 0;
    QStringList names;
    std::map<QString, int> contractions;
  };

  Scene& scene() { return outline_.scene; }

  Fold foldOf(FoldKey key, Body body) const {
    if (opened_.contains(key) || folded_.contains(key))
      return opened_.contains(key) ? Fold::Open : Fold::Folded;
    const bool isOpen = body == Body::Main ||
                        (choices_.folding == Folding::AllOpen && body != Body::Implied) ||
                        (choices_.folding == Folding::Usual && body == Body::Nested &&
                         graph_.nodes.size() <= mostNodesWhollyOpen);
    return isOpen ? Fold::Open : Fold::Folded;
  }

  int add(SceneNode node, int place) {
    depths_.push_back(node.parent < 0 ? 0 : depths_[node.parent] + 1);
    outline_.places.push_back(place);
    scene().nodes += std::move(node);
    return static_cast<int>(scene().nodes.size()) - 1;
  }

  /// Returns the node of a layer within `parent`, or else that of a folded layer around it.
  int layerFor(int group, int index, int parent) {
    if (group < 0)
      return parent;
    const LayerTree::Group& layer = layers_.groups[group];
    parent = layerFor(layer.parent, index, parent);
    if (scene().nodes[parent].fold == Fold::Folded)
      return parent;
    int& node = layerNodes_[group];
    if (node < 0)
      node = add({layer.key.kind,
                  layer.key.op,
                  parent,
                  foldOf(layer.key, Body::Formula),
                  Change::Kept,
                  asLabel(layer.title),
                  {layer.detail}},
                 index);
    outline_.places[node] = index;
    if (const GraphNode& member = graph_.nodes[index]; member.kind == NodeKind::Op)
      scene().nodes[node].type = asLabel(member.type, 36);
    return node;
  }

  /// A ghost points at its replacement. Those without one stand in the module.
  void addGhosts() {
    std::unordered_map<OpId, int> homes{{OpId::None, 0}};
    for (int index = 1; index < graph_.nodes.size(); ++index)
      if (graph_.nodes[index].kind == NodeKind::Op && hasOwnNode_[index])
        homes[graph_.nodes[index].op] = scene().homes[index];
    std::map<std::pair<int, QString>, int> counts;
    for (const RemovedOp& op : graph_.removed)
      if (const auto home = homes.find(op.replacement); home != homes.end())
        ++counts[{home->second, op.name}];
    for (const auto& [ghost, count] : counts) {
      const auto& [home, name] = ghost;
      if (home == 0 && (scene().nodes.isEmpty() || scene().nodes[0].fold != Fold::Open))
        continue;
      const int node =
          add({NodeKind::Ghost, OpId::None, std::max(scene().nodes[home].parent, 0), Fold::Leaf,
               Change::Removed, asLabel(count == 1 ? name : grouped(count) + " × " + name, 80)},
              outline_.places[home]);
      if (home > 0) {
        scene().edges += {node, home, EdgeKind::Order};
        outline_.links.push_back({{scene().nodes[node].title}});
      }
    }
  }

  /// Returns the node that groups the ops of one origin within `parent`, or else `parent`.
  int groupFor(int index, int parent) {
    const GraphNode& node = graph_.nodes[index];
    const bool isLowered =
        node.origin != OpId::None && node.origin != node.op && node.kind != NodeKind::Constant;
    if (!choices_.groupsBySource || !isLowered || parent < 0 ||
        node.origin == graph_.nodes[node.parent].origin || node.body == Body::Main)
      return parent;
    const auto [group, isNew] = sourceGroups_.try_emplace({parent, node.origin});
    if (isNew) {
      const Origin& origin = *origins_.at(node.origin);
      group->second = add({NodeKind::Source,
                           origin.op,
                           parent,
                           foldOf({NodeKind::Source, origin.op}, Body::Formula),
                           node.change,
                           asLabel(origin.name, 80),
                           {asLabel(origin.detail)}},
                          index);
      scene().nodes.last().work = kindOfOp(origin.name);
    }
    outline_.places[group->second] = index;
    if (!node.type.isEmpty())
      scene().nodes[group->second].type = asLabel(node.type, 36);
    return group->second;
  }

  void place(int index) {
    const GraphNode& node = graph_.nodes[index];
    int parent = node.parent < 0 ? -1 : scene().homes[node.parent];
    if (parent >= 0 && !layerNodes_.empty())
      parent = layerFor(layers_.groupOf[index], index, parent);
    if (parent >= 0 && scene().nodes[parent].fold == Fold::Open)
      parent = groupFor(index, parent);
    if (parent >= 0 && scene().nodes[parent].fold == Fold::Folded)
      return hide(index, parent);
    if (node.kind == NodeKind::Constant)
      return;
    const bool hasBody = index + 1 < graph_.nodes.size() && graph_.nodes[index + 1].parent == index;
    SceneNode shown{node.kind,   node.op,
                    parent,      hasBody ? foldOf({node.kind, node.op}, node.body) : Fold::Leaf,
                    node.change, asLabel(node.name, 80)};
    if (!node.detail.isEmpty())
      shown.details += asLabel(node.detail);
    shown.details += node.facts;
    shown.work = node.work;
    shown.type = asLabel(node.type, 36);
    hasOwnNode_[index] = true;
    scene().homes[index] = add(std::move(shown), index);
  }

  void hide(int index, int home) {
    const GraphNode& node = graph_.nodes[index];
    scene().homes[index] = home;
    if (node.kind == NodeKind::Argument || node.kind == NodeKind::Block)
      return;
    SceneNode& cover = scene().nodes[home];
    if (cover.change == Change::Kept && node.change != Change::Kept)
      cover.change = Change::Changed;
    const GraphNode& outer = graph_.nodes[node.parent];
    if (outer.body == Body::Implied)
      return;
    Content& content = contents_[home];
    ++content.ops;
    if (node.work == OpKind::Contraction)
      ++content.contractions[node.name];
    const bool isTelling =
        node.kind == NodeKind::Op && !node.isScratch && !node.name.endsWith("yield");
    if (isTelling && content.names.size() < 3 && !content.names.contains(node.name))
      content.names += node.name;
  }

  static void sumUp(SceneNode& node, const Content& content) {
    if (node.kind > NodeKind::Source)
      for (const auto& [name, count] : content.contractions)
        node.details += asLabel(grouped(count) + ' ' + name + " in all");
    else if (node.kind == NodeKind::Source)
      node.details.first() += " · " + counted(content.ops, "op");
    else if (content.names.size() > 2)
      node.details += asLabel(content.names.first() + ", … " + counted(content.ops, "op"));
    else if (!content.names.isEmpty())
      node.details += asLabel(content.names.join(", "));
  }

  /// Returns the ancestors of two nodes that are siblings. They are equal if one holds the other.
  std::pair<int, int> siblingsAbove(int one, int other) {
    const auto up = [&](int& node) { node = scene().nodes[node].parent; };
    while (depths_[one] != depths_[other])
      up(depths_[one] > depths_[other] ? one : other);
    while (scene().nodes[one].parent != scene().nodes[other].parent) {
      up(one);
      up(other);
    }
    return {one, other};
  }

  /// Whether a value goes from one block of a control-flow graph to another.
  bool leavesBlock(const GraphEdge& edge) const {
    const int block = graph_.nodes[edge.from].parent;
    int outer = edge.to;
    while (outer > block)
      outer = graph_.nodes[outer].parent;
    return edge.kind != EdgeKind::Branch && outer != block;
  }

  void connect(const GraphEdge& edge) {
    GraphNode source = graph_.nodes[edge.from];
    if (!edge.result.isEmpty()) {
      source.value += edge.result;
      source.type = edge.type;
    }
    const int to = scene().homes[edge.to];
    const int from = scene().homes[edge.from];
    if (to < 0)
      return;
    if (source.kind == NodeKind::Constant) {
      // A group shows only its weights, since those are the constants that the original op had.
      const bool isWeights = scene().nodes[to].kind == NodeKind::Source && source.detail.isEmpty();
      if (hasOwnNode_[edge.to] || isWeights)
        outline_.addChip(to, chipOf(source, isWeights ? QString() : edge.operand));
      return;
    }
    if (from < 0 || (from == to && (edge.kind != EdgeKind::Branch || !hasOwnNode_[edge.to])))
      return;
    // Storage tells nothing about a whole layer.
    if (source.isScratch && scene().nodes[to].kind > NodeKind::Source)
      return;
    const auto [tail, head] = siblingsAbove(from, to);
    const bool isDrawn = !leavesBlock(edge) && (tail != head || from == to) &&
                         (!source.isScratch || hasOwnNode_[edge.from]);
    if (edge.kind == EdgeKind::Value && hasOwnNode_[edge.to] && (head != to || !isDrawn))
      outline_.addChip(to, chipOf(source));
    if (!isDrawn)
      return;

    const auto [known, isNew] = edgesByEnds_.try_emplace({tail, head}, scene().edges.size());
    if (isNew) {
      scene().edges += {tail, head, edge.kind, edge.label};
      // After cse, one tensor.empty serves unrelated ops, so only its first edge is drawn.
      outline_.links.push_back(
          {chipOf(source), source.isScratch && !usedScratch_.insert(edge.from).second});
    } else if (edge.kind == EdgeKind::Value) {
      scene().edges[known->second].kind = EdgeKind::Value;
    }
    if (edge.kind != EdgeKind::Value || source.type.isEmpty())
      return;
    SceneEdge& drawn = scene().edges[known->second];
    if (const QString type = asLabel(source.type, 36);
        !drawn.types.contains(type) && drawn.types.size() < 4)
      drawn.types += type;
    // The stem under a node has the types of all its results, so an edge says which it takes.
    if (!edge.result.isEmpty() && tail == from && hasOwnNode_[edge.from] &&
        !drawn.label.contains(edge.result))
      drawn.label = asLabel(drawn.label + ' ' + edge.result, 12).trimmed();
  }

  const Graph& graph_;
  const GraphChoices& choices_;
  std::vector<bool> isKept_;
  std::vector<bool> hasOwnNode_;
  std::set<FoldKey> opened_;
  std::set<FoldKey> folded_;
  std::unordered_map<OpId, const Origin*> origins_;
  Outline outline_;
  std::vector<int> depths_;
  std::map<std::pair<int, OpId>, int> sourceGroups_;
  std::map<int, Content> contents_;
  std::map<std::pair<int, int>, qsizetype> edgesByEnds_;
  std::set<int> usedScratch_;
  LayerTree layers_;
  /// Holds the scene node of each layer, or -1.
  std::vector<int> layerNodes_;
};

} // namespace

void Outline::addChip(int node, const Chip& chip) {
  if (QList<Chip>& chips = scene.nodes[node].chips; !chips.contains(chip))
    chips += chip;
}

Outline outlineOf(const Graph& graph, const GraphChoices& choices) {
  return OutlineBuilder(graph, choices).build();
}

} // namespace passlens
