#pragma once

#include "core/model/ir/history.h"
#include "core/recorder/snapshots/step_store.h"

namespace passlens {

/// Follows the picked ops back to the input and forward to `horizon`, a step that is recorded.
History historyOf(const Pick& pick, StepIndex horizon, const StepStore& steps);

} // namespace passlens
