#pragma once

#include "core/render/graph_drawing.h"

namespace passlens {

/// Writes a scene's nodes and edges as DOT, without their geometry. An open node is a cluster.
QByteArray dotTextOf(const Scene& scene, const Badges& badges, const Look& look);

} // namespace passlens
