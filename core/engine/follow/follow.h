#pragma once

#include "core/engine/follow/text_recorder.h"
#include "core/model/formats/dumps.h"
#include "core/protocol/messages.h"

// Runs whose passes another program has run, or runs.

namespace passlens {

using Send = std::function<void(protocol::FromEngine)>;

/// Each sends the plan and the steps. The error is why there are none.
Result<> followLog(const Log& log, const protocol::Run& request, TextRecorder& recorder,
                   const Send& send);
Result<> followTool(const protocol::Run& request, TextRecorder& recorder, const Send& send);

} // namespace passlens
