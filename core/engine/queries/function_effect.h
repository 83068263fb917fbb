#pragma once

#include "core/model/run/step.h"
#include "core/recorder/snapshots/step_store.h"

namespace passlens {

/// Says what happened to one function from `base` to `step`. A step without it has 0 ops.
StepEffect effectOnFunction(const QString& function, StepIndex base, StepIndex step,
                            const StepStore& steps);

} // namespace passlens
