#pragma once

#include "core/engine/record/recording.h"
#include "core/model/history.h"

namespace passlens {

/// `horizon` is a step that has been recorded.
History historyOf(const Pick& pick, StepIndex horizon, const Recording& recording);

} // namespace passlens
