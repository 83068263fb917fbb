#include "core/render/graph_drawing.h"

#include "core/model/text/tokens.h"

#include <QLineF>

#include <numeric>

namespace passlens {
namespace {

constexpr qreal cornerRadius = 5;

void drawFoldSign(Canvas& canvas, const SceneNode& node, const QColor& colour) {
  const QPointF centre = node.box.topLeft() + QPointF(metrics::padding + 4, metrics::titleRow / 2);
  if (node.fold == Fold::Open)
    canvas.triangle(
        {centre + QPointF(-4, -2.5), centre + QPointF(4, -2.5), centre + QPointF(0, 3.5)}, colour);
  else
    canvas.triangle(
        {centre + QPointF(-2.5, -4), centre + QPointF(-2.5, 4), centre + QPointF(3.5, 0)}, colour);
}

void drawStem(Canvas& canvas, const SceneNode& node, const Look& look, Detail detail) {
  const QPointF top(node.box.center().x(), node.box.bottom());
  const QPointF end = top + QPointF(0, detail == Detail::Full ? 4 : node.stemHeight() + 1);
  canvas.curve({top, top, end, end}, look.edgeColour(), 1.2, false);
  if (detail == Detail::Full)
    canvas.text(
        top + QPointF(-metrics::widthOf(node.type, metrics::smallSize) / 2, metrics::smallRow + 1),
        node.type, metrics::smallSize, look.theme->type);
}

void drawRows(Canvas& canvas, const SceneNode& node, const Look& look) {
  const int details = static_cast<int>(node.details.size());
  for (int row = -details; row < node.chips.size(); ++row) {
    const QString& text = row < 0 ? node.details[details + row] : node.chips[row].text;
    canvas.text(node.chipBox(row).bottomLeft() + QPointF(metrics::padding, -3.5), text,
                metrics::smallSize,
                row < 0                      ? look.theme->text
                : node.chips[row].isConstant ? look.theme->number
                                             : look.theme->faint);
  }
}

/// Marks a changed node with "+" or "~", so that colour is not the only signal.
void drawChangeSign(Canvas& canvas, const SceneNode& node, const Look& look) {
  const QRectF disc(node.box.topLeft() - QPointF(12, 12), QSizeF(13, 13));
  canvas.box(disc, 6.5, look.colourOf(node));
  canvas.text(disc.bottomLeft() + QPointF(3.5, -3),
              node.change == Change::Added     ? "+"
              : node.change == Change::Removed ? "-"
                                               : "~",
              metrics::smallSize, look.theme->base, true);
}

} // namespace

const HeatOfOp* Look::heatAt(const SceneNode& node) const {
  const auto found = heat.find(node.key());
  return found == heat.end() ? nullptr : &found->second;
}

QColor Look::colourOf(const SceneNode& node) const {
  if (colouring > Colouring::Change) {
    const HeatOfOp* own = heatAt(node);
    if (!own || own->share < 0)
      return theme->faint;
    const bool isMild = colouring != Colouring::NotFinite;
    return isMild && own->share < 0.4F   ? theme->accent
           : isMild && own->share < 0.8F ? theme->warning
                                         : theme->error;
  }
  if (colouring == Colouring::Change)
    return node.change == Change::Added     ? theme->good
           : node.change == Change::Changed ? theme->warning
           : node.change == Change::Removed ? theme->error
                                            : theme->faint;
  if (node.kind == NodeKind::Argument || node.kind == NodeKind::Block)
    return theme->faint;
  if (node.kind > NodeKind::Source)
    return theme->symbol;
  return colouring == Colouring::Kind
             ? colourOf(node.work)
             : theme->dialects[dialectColourIndex(dialectOf(node.title.toStdString()))];
}

QColor Look::colourOf(OpKind kind) const {
  // These are orange, blue, pink, teal and grey.
  return theme->dialects[std::array{3, 0, 4, 2, 9}[static_cast<size_t>(kind)]];
}

QColor Look::backgroundOf(const SceneNode& group) const {
  return group.parent <= 0 ? theme->base : theme->tint(colourOf(group), 0.045F);
}

Badges badgesOf(const QList<Problem>& problems, StepIndex step, const Graph& graph,
                const Scene& scene) {
  std::unordered_map<OpId, int> counts;
  for (const Problem& problem : problems)
    if (problem.subject.op != OpId::None && problem.severity != Severity::Note &&
        (problem.kind || problem.step == step))
      ++counts[problem.subject.op];
  Badges badges;
  const auto add = [&](OpId op, int node) {
    if (const auto count = node < 0 ? counts.end() : counts.find(op); count != counts.end()) {
      badges[node] += count->second;
      counts.erase(count);
    }
  };
  for (int index = 0; index < graph.nodes.size() && !counts.empty(); ++index)
    if (graph.nodes[index].kind != NodeKind::Block)
      add(graph.nodes[index].op, scene.homes[index]);
  for (int index = 0; index < scene.nodes.size() && !counts.empty(); ++index) {
    const SceneNode& node = scene.nodes[index];
    if (node.kind == NodeKind::Source)
      add(node.op, index);
    // A constant is drawn as a chip inside its users, so the first of them gets its badge.
    for (const Chip& chip : node.chips)
      add(chip.isConstant ? chip.op : OpId::None, index);
  }
  return badges;
}

void drawNode(Canvas& canvas, const SceneNode& node, const Look& look, Detail detail) {
  const Theme& colours = *look.theme;
  const QColor colour = look.colourOf(node);
  const QColor outline = colours.tint(colour, node.fold == Fold::Open ? 0.4F : 0.65F);
  const bool isPill = node.kind == NodeKind::Argument;
  const qreal radius = isPill ? metrics::titleRow / 2 : cornerRadius;
  if (node.stemHeight() > 0)
    drawStem(canvas, node, look, detail);
  if (node.fold == Fold::Open) {
    canvas.box(node.box, radius + 2, look.backgroundOf(node), outline,
               detail == Detail::Full ? 1 : 2);
  } else if (node.kind == NodeKind::Ghost) {
    canvas.box(node.box, radius, colours.base, colours.tint(colour, 0.35F));
    const QPointF left(node.box.left() + 4, node.box.center().y());
    const QPointF right(node.box.right() - 4, left.y());
    canvas.curve({left, left, right, right}, outline, 1, false);
  } else if (detail == Detail::Shapes) {
    canvas.box(node.box, radius, colours.tint(colour, isPill ? 0.35F : 0.7F));
  } else {
    // A card behind a folded node says that there is more.
    if (node.fold == Fold::Folded)
      canvas.box(node.box.translated(3, -3), radius, colours.tint(colour, 0.08F),
                 colours.tint(colour, 0.4F));
    canvas.box(node.box, radius, colours.tint(colour, isPill ? 0.08F : 0.16F), outline);
    if (node.box.height() > metrics::titleRow)
      canvas.box(node.box.adjusted(1, metrics::titleRow, -1, -1), radius - 1, colours.base);
  }
  if (detail == Detail::Shapes)
    return;

  const qreal indent =
      node.fold == Fold::Leaf
          ? (node.box.width() - metrics::widthOf(node.title, metrics::titleSize)) / 2
          : metrics::padding + 14;
  canvas.text(node.box.topLeft() + QPointF(indent, 16.5), node.title, metrics::titleSize, colour,
              !isPill && node.kind != NodeKind::Ghost);
  if (node.fold != Fold::Leaf)
    drawFoldSign(canvas, node, colour);
  if (look.colouring == Colouring::Change && node.change != Change::Kept)
    drawChangeSign(canvas, node, look);
  // There is room between two ranks, and often none beside a node.
  if (const HeatOfOp* heat = look.heatAt(node); heat && heat->share >= 0)
    canvas.text(node.box.topRight() - QPointF(metrics::widthOf(heat->label, metrics::smallSize), 4),
                heat->label, metrics::smallSize, colour, true);
  if (detail == Detail::Full)
    drawRows(canvas, node, look);
}

void drawEdge(Canvas& canvas, const SceneEdge& edge, const QColor& colour, qreal width,
              Detail detail) {
  canvas.curve(edge.route, colour, edge.kind == EdgeKind::Branch ? 1.6 * width : width,
               edge.kind == EdgeKind::Order);
  if (detail == Detail::Shapes)
    return;
  const QPointF tip = edge.route.last();
  QPointF before = tip - QPointF(0, 1);
  for (const QPointF point : edge.route)
    before = (point - tip).manhattanLength() > 4 ? point : before;
  const QLineF back = QLineF(tip, before).unitVector();
  const QPointF along(back.dx(), back.dy());
  const QPointF across(-back.dy(), back.dx());
  canvas.triangle({tip, tip + (7 * along) + (3.2 * across), tip + (7 * along) - (3.2 * across)},
                  colour);
  if (detail == Detail::Full && !edge.label.isEmpty())
    canvas.text(tip + (10 * along) + QPointF(7, 2), edge.label, metrics::smallSize, colour);
}

void drawBadge(Canvas& canvas, const SceneNode& node, int count, const Look& look, qreal scale) {
  const QString text = count == 1 ? "!" : QString::number(count);
  const qreal size = metrics::smallSize * scale;
  QRectF disc(0, 0, metrics::widthOf(text, size) + size, 1.6 * size);
  disc.moveCenter(node.box.topRight());
  canvas.box(disc, disc.height() / 2, look.theme->error, look.theme->base, scale);
  canvas.text(disc.bottomLeft() + QPointF(size / 2, -0.44 * size), text, size, look.theme->base,
              true);
}

void drawParts(Canvas& canvas, const Scene& scene, const std::vector<int>& nodes,
               const std::vector<int>& edges, const Look& look, Detail detail) {
  for (const int node : nodes)
    if (scene.nodes[node].fold == Fold::Open)
      drawNode(canvas, scene.nodes[node], look, detail);
  for (const int edge : edges)
    if (!scene.edges[edge].route.isEmpty())
      drawEdge(canvas, scene.edges[edge], look.edgeColour(), detail == Detail::Full ? 1.2 : 2.2,
               detail);
  for (const int node : nodes)
    if (scene.nodes[node].fold != Fold::Open)
      drawNode(canvas, scene.nodes[node], look, detail);
}

void drawWhole(Canvas& canvas, const Scene& scene, const Badges& badges, const Look& look,
               Detail detail) {
  canvas.box(scene.bounds, 0, look.theme->base);
  drawParts(canvas, scene, allIndices(scene.nodes.size()), allIndices(scene.edges.size()), look,
            detail);
  for (const auto& [node, count] : badges)
    drawBadge(canvas, scene.nodes[node], count, look);
}

std::vector<int> allIndices(qsizetype count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

} // namespace passlens
