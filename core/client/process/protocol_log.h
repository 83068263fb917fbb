#pragma once

#include "core/protocol/messages.h"

namespace passlens {

// These write a line each to the logging category passlens.protocol, which is off by default.

void logMessage(qint64 engineProcess, const protocol::ToEngine& message);
void logMessage(qint64 engineProcess, const protocol::FromEngine& message);
void logEnd(qint64 engineProcess, const QString& how);

} // namespace passlens
