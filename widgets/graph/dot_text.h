#pragma once

#include "widgets/graph/drawing.h"

namespace passlens {

/// The scene's nodes and edges for Graphviz, without their geometry. An open node is a cluster.
QByteArray dotTextOf(const Scene& scene, const Badges& badges, const Look& look);

} // namespace passlens
