#pragma once

#include <QByteArrayList>

#include <optional>

namespace passlens::protocol {

/// The bytes of one message.
struct Frame {
  QByteArray bytes;
  /// Its large texts, which are sent from where they are, and received where they stay.
  QByteArrayList attachments;
  bool operator==(const Frame&) const = default;
};

// Each part of a frame goes over a socket behind its length, the attachments first. Both calls
// block.

/// False once the other side has gone.
bool writeFrame(int socket, const Frame& frame);
/// Nothing once the other side has gone.
std::optional<Frame> readFrame(int socket);

} // namespace passlens::protocol
