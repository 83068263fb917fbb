#pragma once

#include "core/model/run/problem.h"
#include "core/render/canvas.h"
#include "core/render/colours.h"
#include "core/render/heat.h"

#include <map>

namespace passlens {

struct Look {
  const Theme* theme = &lightTheme;
  Colouring colouring = Colouring::Kind;
  Heat heat;

  /// Returns null for a node that has not been measured.
  const HeatOfOp* heatAt(const SceneNode& node) const;
  QColor colourOf(const SceneNode& node) const;
  QColor colourOf(OpKind kind) const;
  QColor backgroundOf(const SceneNode& group) const;
  QColor edgeColour() const { return theme->tint(theme->faint, 0.8F); }
  bool operator==(const Look&) const = default;
};

/// The level of detail to draw, which depends on the zoom.
enum class Detail { Shapes, Titles, Full };

/// Maps each scene node that has problems to their number, including those folded inside it.
using Badges = std::map<int, int>;

/// Counts the problems on each node. A `Source` node gets the findings of its original op.
Badges badgesOf(const QList<Problem>& problems, StepIndex step, const Graph& graph,
                const Scene& scene);

void drawNode(Canvas& canvas, const SceneNode& node, const Look& look, Detail detail);
void drawEdge(Canvas& canvas, const SceneEdge& edge, const QColor& colour, qreal width,
              Detail detail);
/// `scale` enlarges the badge, so that it stays visible when zoomed out.
void drawBadge(Canvas& canvas, const SceneNode& node, int count, const Look& look, qreal scale = 1);

/// Draws the given nodes and edges of a scene. Both lists hold indices in ascending order.
void drawParts(Canvas& canvas, const Scene& scene, const std::vector<int>& nodes,
               const std::vector<int>& edges, const Look& look, Detail detail);
void drawWhole(Canvas& canvas, const Scene& scene, const Badges& badges, const Look& look,
               Detail detail = Detail::Full);

/// Returns the indices from 0 to `count` - 1.
std::vector<int> allIndices(qsizetype count);

} // namespace passlens
