#pragma once

#include "core/client/analysis/judge.h"

namespace passlens {

/// Finds the rewrite that changes the result by bisection, in a session that is inside the pass at
/// fault. It tries a rewrite of `suspect` first. Returns nothing if the pass does the harm by other
/// means, or if the IR between its rewrites cannot be executed.
Task<std::optional<Rewrite>> findWrongRewrite(std::shared_ptr<Session> inside, OpId suspect,
                                              Executor& executor, RunSetup setup, Judge& judge);

} // namespace passlens
