#include "core/render/report/graph_markup.h"

#include "core/render/svg_canvas.h"

#include <set>

namespace passlens {
namespace {

/// A node and its edges take about this many characters of SVG.
constexpr qsizetype sizeOfNode = 900;
constexpr qsizetype mostNodes = 600;

/// Returns the nodes that get a box of their own while formulas are folded.
std::vector<int> boxedNodesOf(const Graph& graph) {
  std::vector<int> boxed;
  std::vector<bool> hidesContent;
  for (int index = 0; const GraphNode& node : graph.nodes) {
    const bool isHidden = node.parent >= 0 && hidesContent[node.parent];
    hidesContent.push_back(isHidden || node.body == Body::Formula || node.body == Body::Implied);
    if (!isHidden && node.kind != NodeKind::Constant)
      boxed.push_back(index);
    ++index;
  }
  return boxed;
}

int focusOf(const Graph& graph, const QList<Problem>& problems) {
  std::set<OpId> faulty;
  for (const Problem& problem : problems)
    if (problem.severity != Severity::Note)
      faulty.insert(problem.subject.op);
  auto focus = std::ranges::find_if(graph.nodes, [&](const GraphNode& node) {
    return node.op != OpId::None && node.body != Body::Main && faulty.contains(node.op);
  });
  if (focus == graph.nodes.end())
    focus = std::ranges::find_if(graph.nodes, [](const GraphNode& node) {
      return node.change != Change::Kept && node.kind == NodeKind::Op && node.body != Body::Main;
    });
  return focus == graph.nodes.end() ? 0 : static_cast<int>(focus - graph.nodes.begin());
}

/// Marks the nodes from `first` up to `end`, the constants that they use and the ops around them.
std::vector<bool> nodesNeededFor(const Graph& graph, int first, int end) {
  std::vector<bool> isNeeded(graph.nodes.size());
  const auto need = [&](int node) {
    for (; node >= 0 && !isNeeded[node]; node = graph.nodes[node].parent)
      isNeeded[node] = true;
  };
  for (int node = first; node < end; ++node)
    need(node);
  for (const GraphEdge& edge : graph.edges)
    if (edge.to >= first && edge.to < end && graph.nodes[edge.from].kind == NodeKind::Constant)
      need(edge.from);
  return isNeeded;
}

/// Notes the colours of a drawing in the order of their use.
class ColourList final : public Canvas {
public:
  void box(const QRectF& /*area*/, qreal /*radius*/, const QColor& fill, const QColor& outline,
           qreal /*width*/) override {
    colours << fill << outline;
  }
  void curve(const Route& /*route*/, const QColor& colour, qreal /*width*/,
             bool /*isDashed*/) override {
    colours << colour;
  }
  void triangle(const std::array<QPointF, 3>& /*corners*/, const QColor& fill) override {
    colours << fill;
  }
  void text(QPointF /*start*/, const QString& /*text*/, qreal /*size*/, const QColor& colour,
            bool /*isBold*/) override {
    colours << colour;
  }

  QList<QColor> colours;
};

} // namespace

GraphExcerpt::GraphExcerpt(const Graph& whole, const QList<Problem>& problems, qsizetype room) {
  const std::vector<int> boxed = boxedNodesOf(whole);
  const auto count = std::min<qsizetype>({room / sizeOfNode, mostNodes, std::ssize(boxed)});
  const qsizetype focus = std::ranges::lower_bound(boxed, focusOf(whole, problems)) - boxed.begin();
  const qsizetype start = std::clamp<qsizetype>(focus - std::min<qsizetype>(count / 2, 8), 0,
                                                std::ssize(boxed) - count);
  const auto nodeAt = [&](qsizetype place) {
    return place < std::ssize(boxed) ? boxed[place] : static_cast<int>(whole.nodes.size());
  };
  const std::vector<bool> isNeeded = nodesNeededFor(whole, nodeAt(start), nodeAt(start + count));
  nodesLeftOut = std::ranges::count_if(boxed, [&](int node) { return !isNeeded[node]; });

  std::vector<int> places(whole.nodes.size());
  for (int index = 0; index < whole.nodes.size(); ++index) {
    if (!isNeeded[index])
      continue;
    places[index] = static_cast<int>(graph.nodes.size());
    GraphNode& node = graph.nodes.emplace_back(whole.nodes[index]);
    node.parent = node.parent < 0 ? -1 : places[node.parent];
    node.detail = withoutFolders(node.detail);
  }
  for (const GraphEdge& edge : whole.edges)
    if (isNeeded[edge.from] && isNeeded[edge.to])
      graph.edges +=
          {places[edge.from], places[edge.to], edge.kind, edge.label, edge.result, edge.type};
  for (const Origin& origin : whole.origins)
    graph.origins += {origin.op, origin.name, withoutFolders(origin.detail)};
}

DrawnGraph drawForBothThemes(const Scene& scene, const Badges& badges, Colouring colouring) {
  SvgCanvas svg(scene.bounds);
  ColourList light;
  ColourList dark;
  drawWhole(svg, scene, badges, {&lightTheme, colouring});
  drawWhole(light, scene, badges, {&lightTheme, colouring});
  drawWhole(dark, scene, badges, {&darkTheme, colouring});
  DrawnGraph drawn{Markup::ofSvg(svg.finish())};
  for (qsizetype index = 0; index < light.colours.size(); ++index)
    if (light.colours[index].isValid())
      drawn.darkColours.try_emplace(light.colours[index].name(), dark.colours[index].name());
  return drawn;
}

} // namespace passlens
