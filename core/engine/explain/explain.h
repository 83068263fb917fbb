#pragma once

#include "core/engine/record/recording.h"
#include "core/protocol/messages.h"

namespace passlens {

/// In the order of the steps. `parse` reads a snapshot that is only text.
QList<Figure> figuresOf(const protocol::AskFigures& question, const Recording& recording,
                        const std::function<Result<Snapshot>(const Snapshot&)>& parse);

} // namespace passlens
