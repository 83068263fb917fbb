#include "core/model/text/diff.h"
#include "tests/engine/finished_engine.h"

namespace passlens::test {
namespace {

OpId idOf(const Listing& listing, const QString& name) {
  return std::ranges::find(listing.ops, name, &ListedOp::name)->id;
}

/// "from > to" for each edge of a kind.
QStringList edgesOf(const Graph& graph, EdgeKind kind) {
  QStringList edges;
  for (const GraphEdge& edge : graph.edges)
    if (edge.kind == kind)
      edges += (graph.nodes[edge.from].name + " > " + graph.nodes[edge.to].name + ' ' + edge.label)
                   .trimmed();
  return edges;
}

} // namespace

TEST(History, AConvolutionIsFollowedToItsRepresentative) {
  FinishedEngine run(example("validation"));
  const StepIndex lowered = run.at("tosa-to-linalg-named");
  const History history = run.ask(protocol::AskHistory{run.at("last"), {.source = {8, 0}}});
  EXPECT_THAT(history.opsAt(lowered.previous()),
              ElementsAre(idOf(run.listing("0"), "tosa.conv2d")));
  EXPECT_EQ(history.representativeAt(lowered),
            idOf(run.listing("tosa-to-linalg-named"), "linalg.conv_2d_nhwc_fhwc"));
  EXPECT_TRUE(history.isTouchedBy(lowered));
  EXPECT_FALSE(history.isTouchedBy(lowered.previous()));
}

TEST(History, AnOpThatCseRemovesBecomesItsTwin) {
  FinishedEngine run(R"(func.func @f(%x: f32) -> (f32, f32) {
      %0 = math.exp %x : f32
      %1 = math.exp %x : f32
      return %0, %1 : f32, f32 })",
                     "cse");
  const OpId twin = idOf(run.listing(), "math.exp");
  EXPECT_THAT(run.ask(protocol::AskHistory{{1}, {.source = {3, 0}}}).opsAt({1}), ElementsAre(twin));
  EXPECT_EQ(run.ask(protocol::AskHistory{{1}, {{1}, {twin}}}).opsAt({0}).size(), 2);
}

TEST(History, AnOpThatIsChangedInPlaceIsMarkedSo) {
  FinishedEngine run(R"(func.func @f(%x: tensor<2xf32>) {
      %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<?xf32>
      return })",
                     "tosa-infer-shapes");
  EXPECT_TRUE(run.ask(protocol::AskHistory{{1}, {.source = {2, 0}}}).isTouchedBy({1}));
  const Graph graph = run.ask(protocol::AskGraph{{1}});
  EXPECT_EQ(std::ranges::find(graph.nodes, "tosa.abs", &GraphNode::name)->change, Change::Changed);
  EXPECT_EQ(graph.nodes.last().change, Change::Kept);
}

TEST(History, TheDiffPutsAnOpBesideWhatItBecame) {
  FinishedEngine run(knownCase("tanh_then_exp"));
  const Page before(run.listing("0"));
  const Page after(run.listing("lowering"));
  QStringList pairs;
  for (const DiffRow& row : diffPages(before, after))
    if (row.kind == RowKind::Changed)
      pairs +=
          before.listing.opAt(row.before)->name + ' ' + after.listing.opAt(row.after + 2)->name;
  EXPECT_THAT(pairs, ElementsAre("tosa.tanh math.tanh", "tosa.exp math.exp"));
}

TEST(Details, HaveTheFrontEndsNamesAndAConstantsSpread) {
  FinishedEngine run(
      R"(%0 = arith.constant dense_resource<w> : tensor<4xf32> loc("block1/conv"(callsite("net.py":12:8 at "main.py":3:1)))
      {-# dialect_resources: { builtin: { w: "0x040000000000803F00000040000040400000C07F" } } #-})",
      "");
  const OpDetails details =
      run.ask(protocol::AskDetails{{}, idOf(run.listing(), "arith.constant")});
  EXPECT_THAT(details.layers, ElementsAre("block1/conv"));
  EXPECT_THAT(details.codeLines, ElementsAre("net.py:12:8", "main.py:3:1"));
  EXPECT_EQ(details.source.line, 1);
  EXPECT_EQ(details.results[0].text, "tensor<4xf32>");
  const Distribution values = details.values.value();
  EXPECT_EQ(std::tuple(values.count, values.nonFinite, values.minimum, values.maximum, values.mean),
            std::tuple(4, 1, 1.0, 3.0, 2.0));
  EXPECT_EQ(values.bins[0] + values.bins[20] + values.bins[39], 3);
}

TEST(Graph, BlocksWithBranchesAreAControlFlowGraph) {
  EXPECT_THAT(edgesOf(FinishedEngine(knownCase("hang_dead_loop"), "").ask(protocol::AskGraph{}),
                      EdgeKind::Branch),
              ElementsAre("^bb0 > ^bb3 true", "^bb0 > ^bb1 false", "^bb1 > ^bb3 true",
                          "^bb1 > ^bb2 false", "^bb2 > ^bb1"));
}

TEST(Graph, TheWriterOfABufferComesBeforeItsReader) {
  FinishedEngine run(R"(func.func @f(%m: memref<4xf32>, %x: f32, %i: index) -> f32 {
      linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
      %view = memref.cast %m : memref<4xf32> to memref<?xf32>
      %0 = memref.load %view[%i] : memref<?xf32>
      return %0 : f32 })",
                     "");
  EXPECT_THAT(edgesOf(run.ask(protocol::AskGraph{}), EdgeKind::Order),
              ElementsAre("linalg.fill > memref.load"));
}

TEST(Graph, IsGivenUpSoonAfterItIsWithdrawn) {
  FinishedEngine run("func.func @f() {" + QByteArray("func.call @f() : () -> ()\n").repeated(5000) +
                         "return }",
                     "");
  int asked = 0;
  EXPECT_THROW(run.ask(protocol::AskGraph{}, {.hasWithdrawn = [&] { return ++asked == 2; }}),
               std::runtime_error);
  EXPECT_EQ(asked, 2);
}

} // namespace passlens::test
