#pragma once

#include "core/protocol/messages.h"

namespace passlens::protocol {

QByteArray encode(const ToEngine& message);
QByteArray encode(const FromEngine& message);

/// Nothing comes back unless the bytes are one whole message.
std::optional<ToEngine> decodeToEngine(const QByteArray& bytes);
std::optional<FromEngine> decodeFromEngine(const QByteArray& bytes);

} // namespace passlens::protocol
