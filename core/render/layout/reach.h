#pragma once

#include "core/model/ir/scene.h"

namespace passlens {

/// Says for each node whether it feeds, or is fed by, the focused ops, or holds a node that does.
/// If the graph has none of the focused ops, every node is in focus.
std::vector<bool> nodesInFocus(const Graph& graph, const GraphChoices& choices);

} // namespace passlens
