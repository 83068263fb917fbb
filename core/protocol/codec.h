#pragma once

#include "core/protocol/frames.h"
#include "core/protocol/messages.h"

namespace passlens::protocol {

Frame encode(const ToEngine& message);
Frame encode(const FromEngine& message);

/// These return nullopt unless the frame is exactly one whole message.
std::optional<ToEngine> decodeToEngine(const Frame& frame);
std::optional<FromEngine> decodeFromEngine(const Frame& frame);

} // namespace passlens::protocol
