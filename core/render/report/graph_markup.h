#pragma once

#include "core/render/graph_drawing.h"
#include "core/render/report/markup.h"

namespace passlens {

/// As much of a graph as a page has room for. It is cut before the layout, which is the slow part.
struct GraphExcerpt {
  /// The excerpt starts near the first problem, or else near the step's first change.
  GraphExcerpt(const Graph& whole, const QList<Problem>& problems, qsizetype room);

  Graph graph;
  qsizetype nodesLeftOut = 0;
};

/// Maps each colour of a drawing in the light theme to its colour in the dark theme.
using DarkColours = std::map<QString, QString>;

struct DrawnGraph {
  /// The SVG is drawn only in the light theme, so that the page holds it once.
  Markup svg;
  DarkColours darkColours;
};

DrawnGraph drawForBothThemes(const Scene& scene, const Badges& badges, Colouring colouring);

} // namespace passlens
