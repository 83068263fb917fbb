#pragma once

#include "core/client/run/session.h"

namespace passlens {

/// Returns a lit test that gives a step's pass its input, and checks its result.
Task<Result<QByteArray>> exportTest(std::shared_ptr<Session> session, StepIndex step);

} // namespace passlens
