#pragma once

#include "core/engine/record/recording.h"
#include "core/model/graph.h"

namespace passlens {

/// Of a step that has been recorded.
Graph graphOf(StepIndex step, const Recording& recording);

} // namespace passlens
