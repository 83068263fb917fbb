#pragma once

#include "widgets/graph/drawing.h"
#include "widgets/report/markup.h"

namespace passlens {

/// As much of a graph as a page has room for. It is cut before the layout, which is the slow part.
struct GraphExcerpt {
  /// It starts near the first problem, or else near the step's first change.
  GraphExcerpt(const Graph& whole, const QList<Problem>& problems, qsizetype room);

  Graph graph;
  qsizetype nodesLeftOut = 0;
};

/// For each colour of a drawing in the light theme, the one that it has in the dark.
using DarkColours = std::map<QString, QString>;

struct DrawnGraph {
  /// In the light theme, so that the page holds it once.
  Markup svg;
  DarkColours darkColours;
};

DrawnGraph drawForBothThemes(const Scene& scene, const Badges& badges, Colouring colouring);

} // namespace passlens
