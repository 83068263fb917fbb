#pragma once

#include "core/engine/queries/constant_texts.h"
#include "core/engine/sources/step_source.h"

namespace passlens {

/// The callbacks through which a running query reports progress and checks for cancellation.
struct Requester {
  /// Receives the progress, from 0 to 1, before each pass that is replayed.
  std::function<void(double)> reportProgress = [](double) {};
  std::function<bool()> hasWithdrawn = [] { return false; };
};

protocol::Answer answerTo(const protocol::Question& question, const Requester& requester,
                          const StepSource& source, const RunConfig& config,
                          ConstantTexts& constants);

} // namespace passlens
