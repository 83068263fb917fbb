#pragma once

#include "core/engine/record/recording.h"
#include "core/protocol/messages.h"

namespace passlens {

protocol::Answer answerTo(const protocol::Question& question, const Recording& recording,
                          const protocol::Run& request);

} // namespace passlens
