#pragma once

#include "core/protocol/messages.h"
#include "core/recorder/snapshots/step_store.h"

namespace passlens {

/// Returns the figures in the order of their steps. `parse` parses a text-only snapshot.
QList<Figure> figuresOf(const protocol::AskFigures& question, const StepStore& steps,
                        const std::function<Result<Snapshot>(const Snapshot&)>& parse);

} // namespace passlens
