#pragma once

#include "core/client/analysis/step_search.h"

namespace passlens {

/// Cuts a verdict on a log, or on the dumps of another tool, down to what they can show.
Task<Verdict> limitedToLog(Verdict verdict, std::shared_ptr<Session> log, Evidence evidence);

} // namespace passlens
