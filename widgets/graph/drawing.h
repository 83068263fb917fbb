#pragma once

#include "core/model/problem.h"
#include "widgets/graph/canvas.h"
#include "widgets/style/theme.h"

#include <map>

namespace passlens {

enum class Colouring { Dialect, Change };

struct Look {
  const Theme* theme = &passlens::theme();
  Colouring colouring = Colouring::Dialect;

  QColor colourOf(const SceneNode& node) const;
  QColor backgroundOf(const SceneNode& group) const;
  QColor edgeColour() const { return theme->tint(theme->faint, 0.8F); }
  bool operator==(const Look&) const = default;
};

/// What can still be read at a distance.
enum class Detail { Shapes, Titles, Full };

/// The number of problems on each node of a scene that has any, those folded inside it included.
using Badges = std::map<int, int>;

/// A finding stays on the ops that came from its op, if they are grouped by it.
Badges badgesOf(const QList<Problem>& problems, StepIndex step, const Graph& graph,
                const Scene& scene);

void drawNode(Canvas& canvas, const SceneNode& node, const Look& look, Detail detail);
void drawEdge(Canvas& canvas, const SceneEdge& edge, const QColor& colour, qreal width,
              Detail detail);
/// `scale` keeps it in sight from afar.
void drawBadge(Canvas& canvas, const SceneNode& node, int count, const Look& look, qreal scale = 1);

/// Some of a scene's nodes and edges, each by index and in order.
void drawParts(Canvas& canvas, const Scene& scene, const std::vector<int>& nodes,
               const std::vector<int>& edges, const Look& look, Detail detail);
void drawWhole(Canvas& canvas, const Scene& scene, const Badges& badges, const Look& look,
               Detail detail = Detail::Full);

/// 0 to `count` - 1.
std::vector<int> allIndices(qsizetype count);

} // namespace passlens
