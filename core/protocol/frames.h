#pragma once

#include <QByteArray>

#include <optional>

namespace passlens::protocol {

// A message goes over a socket behind its length. Both calls block.

/// False once the other side has gone.
bool writeFrame(int socket, const QByteArray& message);
/// Nothing once the other side has gone.
std::optional<QByteArray> readFrame(int socket);

} // namespace passlens::protocol
