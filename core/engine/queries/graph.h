#pragma once

#include "core/model/ir/graph.h"
#include "core/recorder/snapshots/step_store.h"

namespace passlens {

/// Builds the graph of a recorded step. A large graph takes seconds, so `isCancelled` is polled,
/// and nullopt is returned once it says yes.
std::optional<Graph> graphOf(StepIndex step, const StepStore& steps,
                             const std::function<bool()>& isCancelled);

} // namespace passlens
