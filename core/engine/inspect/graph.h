#pragma once

#include "core/engine/record/recording.h"
#include "core/model/graph.h"

namespace passlens {

/// Of a step that has been recorded. A large graph takes seconds, so `isCancelled` is asked now and
/// then, and nothing comes back once it says yes.
std::optional<Graph> graphOf(StepIndex step, const Recording& recording,
                             const std::function<bool()>& isCancelled);

} // namespace passlens
