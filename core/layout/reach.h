#pragma once

#include "core/model/scene.h"

namespace passlens {

/// For each node, whether it is in focus: it feeds, or is fed by, the focused ops, or holds a node
/// that does. All are, if the graph has none of those ops.
std::vector<bool> nodesInFocus(const Graph& graph, const GraphChoices& choices);

} // namespace passlens
