#pragma once

#include "core/engine/print/constant_texts.h"
#include "core/engine/record/recording.h"
#include "core/engine/watch/inside.h"
#include "core/protocol/messages.h"

namespace passlens {

/// `inside` is null unless the recording has entered a pass.
protocol::Answer answerTo(const protocol::Question& question, const Recording& recording,
                          const protocol::Run& request, const Inside* inside,
                          ConstantTexts& constants);

} // namespace passlens
