#include "core/render/layout/scene_maker.h"
#include "tests/support/draw.h"
#include "tests/support/matchers.h"

#include <rapidcheck/gtest.h>

#include <random>

namespace passlens::test {
namespace {

/// A function of any size, with bodies, control flow, inputs, constants, and edges near and far.
class GraphWriter {
public:
  Graph write() {
    add(NodeKind::Op, -1, Body::Main);
    fill(add(NodeKind::Op, 0, Body::Main), {}, drawFrom<int>({3, 12, 40, 150, 500}), 0);
    return graph_;
  }

private:
  // One draw seeds the rest, since RapidCheck keeps every draw for shrinking.
  int below(int count) { return static_cast<int>(random_() % count); }

  int add(NodeKind kind, int parent, Body body = Body::Nested) {
    const int index = static_cast<int>(graph_.nodes.size());
    if (index % 5 == 0)
      graph_.origins += {OpId{-2 - index}, "x.source", "line 1"};
    graph_.nodes += {kind,
                     kind == NodeKind::Argument ? OpId::None : OpId{index},
                     parent,
                     "x." + QString(1 + below(24), 'a'),
                     {},
                     "%" + QString::number(index),
                     QString(below(30), '8'),
                     kind == NodeKind::Argument ? OpId::None : graph_.origins.last().op,
                     Change::Kept,
                     body,
                     below(20) == 0};
    return index;
  }

  void fill(int parent, std::vector<int> values, int count, int depth) {
    for (int left = count; left > 0; --left) {
      const int kind = below(12);
      const int node = add(kind == 0   ? NodeKind::Argument
                           : kind == 1 ? NodeKind::Constant
                                       : NodeKind::Op,
                           parent, below(2) == 0 ? Body::Nested : Body::Formula);
      for (int operands = kind > 1 && !values.empty() ? below(3) + below(2) : 0; operands > 0;
           --operands)
        graph_.edges += {values[values.size() - 1 -
                                below(std::min<int>(values.size(), below(12) == 0 ? 400 : 3))],
                         node};
      if (kind == 2 && depth < 3)
        fill(node, values, 1 + below(6), depth + 1);
      if (kind == 3 && depth == 0 && below(4) == 0)
        addBlocks(node, values);
      values.push_back(node);
    }
  }

  void addBlocks(int owner, const std::vector<int>& values) {
    std::vector<int> blocks(2 + below(4));
    for (int& block : blocks)
      fill(block = add(NodeKind::Block, owner), values, 1 + below(3), 3);
    for (const int block : blocks)
      graph_.edges += {block, blocks[below(blocks.size())], EdgeKind::Branch};
  }

  Graph graph_;
  std::mt19937 random_{static_cast<unsigned>(drawBetween(0, 1'000'000))};
};

void checkEveryOpAppearsOnce(const Graph& graph, const Scene& scene) {
  std::map<OpId, int> ownNodes;
  for (const SceneNode& node : scene.nodes)
    ownNodes[node.op] += node.kind == NodeKind::Op ? 1 : 0;
  for (int index = 0; index < graph.nodes.size(); ++index) {
    if (graph.nodes[index].kind != NodeKind::Op)
      continue;
    RC_ASSERT(scene.homes[index] >= 0);
    const SceneNode& home = scene.nodes[scene.homes[index]];
    const bool isShown = home.key() == FoldKey{NodeKind::Op, graph.nodes[index].op};
    RC_ASSERT(ownNodes[graph.nodes[index].op] == (isShown ? 1 : 0));
    RC_ASSERT(isShown || home.fold == Fold::Folded);
  }
}

void checkGeometry(const Scene& scene) {
  for (int index = 1; index < scene.nodes.size(); ++index) {
    const SceneNode& node = scene.nodes[index];
    const SceneNode& group = scene.nodes[node.parent];
    RC_ASSERT(group.box.adjusted(0, group.headHeight(), 0, 0).contains(node.box));
    RC_ASSERT(
        std::none_of(scene.nodes.begin(), scene.nodes.begin() + index, [&](const SceneNode& other) {
          return other.parent == node.parent && other.box.intersects(node.box);
        }));
  }
  for (const SceneEdge& edge : scene.edges) {
    const SceneNode& from = scene.nodes[edge.from];
    const SceneNode& to = scene.nodes[edge.to];
    if (edge.route.isEmpty()) {
      RC_ASSERT(!to.chips.isEmpty());
      continue;
    }
    RC_ASSERT(edge.route.size() % 3 == 1);
    RC_ASSERT(
        (edge.route.first() - QPointF(from.box.center().x(), from.box.bottom() + from.stemHeight()))
            .manhattanLength() < 1.5);
    RC_ASSERT(to.box.adjusted(-1, -1, 1, 1).contains(edge.route.last()));
  }
}

Graph chainOf(int count) {
  Graph graph{{{.name = "module", .body = Body::Main}}};
  for (int index = 1; index <= count; ++index) {
    graph.nodes += {
        .op = OpId{index}, .parent = 0, .name = "x.layer" + QString(index % 7, 's'), .type = "f32"};
    if (index > 1)
      graph.edges += {index - 1, index};
  }
  return graph;
}

} // namespace

RC_GTEST_PROP(Scene, HasEveryOpOnceWithinItsGroupAndEveryEdgeOnItsNodes, ()) {
  const Graph graph = GraphWriter().write();
  const GraphChoices choices{
      .folding = drawFrom<Folding>({Folding::Usual, Folding::AllOpen, Folding::AllFolded}),
      .groupsBySource = drawBetween(0, 2) == 0};
  const Scene scene = SceneMaker().make(graph, choices, drawBetween(0, 4) == 0);
  RC_ASSERT(scene.caveat.isEmpty());
  checkEveryOpAppearsOnce(graph, scene);
  checkGeometry(scene);
}

TEST(Scene, APieceThatRepeatsIsLaidOutOnce) {
  SceneMaker maker;
  maker.make(chainOf(20'000), {});
  EXPECT_LE(maker.knownPieces(), 9U);
}

TEST(Scene, ALongModelGoesOnInColumnsWithAllItsEdges) {
  const Scene scene = SceneMaker().make(chainOf(3000), {});
  EXPECT_GT(scene.bounds.width(), scene.bounds.height() / 4);
  EXPECT_TRUE(std::ranges::none_of(scene.edges,
                                   [](const SceneEdge& edge) { return edge.route.isEmpty(); }));
}

TEST(Scene, AFocusKeepsOneSideOfAnOp) {
  const Graph graph = chainOf(10);
  EXPECT_EQ(SceneMaker().make(graph, {.focus = Focus::Feeding, .focused = {OpId{3}}}).nodes.size(),
            1 + 3);
  EXPECT_EQ(SceneMaker().make(graph, {.focus = Focus::Fed, .focused = {OpId{3}}}).nodes.size(),
            1 + 8);
}

} // namespace passlens::test
