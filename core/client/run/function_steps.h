#pragma once

#include "core/client/run/session.h"

namespace passlens {

/// Returns what a finished step did to one function, which is named as `picksScope` reads it. The
/// count of ops is -1 for a step that cannot have touched the function.
Task<StepEffect> effectOnFunction(std::shared_ptr<Session> session, StepIndex step,
                                  QString function);

/// Returns the functions that passes of the plan ran on.
QStringList functionsIn(const Plan& plan);

/// Returns the first step that has a text, with the op that it is in. There is no op if none has
/// it.
Task<Pick> firstWithText(std::shared_ptr<Session> session, QString text);

} // namespace passlens
