#pragma once

#include "core/model/ir/graph.h"
#include "core/model/ir/listing.h"

#include <optional>

namespace passlens {

/// Returns the lines of the op that `picksScope` finds for a name, if the listing has that op.
std::optional<Listing> narrowedTo(const Listing& listing, const QString& name);

/// Returns the graph of one op and all that is in it, inside the top node.
Graph narrowedTo(const Graph& graph, OpId op);

} // namespace passlens
