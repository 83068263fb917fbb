#pragma once

#include "core/engine/print/constant_texts.h"
#include "core/engine/record/recording.h"
#include "core/engine/watch/inside.h"
#include "core/protocol/messages.h"

namespace passlens {

/// What passes between an answer in the making and whoever waits for it.
struct Asker {
  /// It is told of each pass that is replayed.
  std::function<void(double)> hearProgress = [](double) {};
  std::function<bool()> hasWithdrawn = [] { return false; };
};

/// `inside` is null unless the recording has entered a pass.
protocol::Answer answerTo(const protocol::Question& question, const Asker& asker,
                          const Recording& recording, const protocol::Run& request,
                          const Inside* inside, ConstantTexts& constants);

} // namespace passlens
