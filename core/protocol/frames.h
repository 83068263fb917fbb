#pragma once

#include <QByteArrayList>

#include <optional>

namespace passlens::protocol {

/// The bytes of one message.
struct Frame {
  QByteArray bytes;
  /// Large byte arrays travel separately, so that neither side copies them into or out of `bytes`.
  QByteArrayList attachments;
  bool operator==(const Frame&) const = default;
};

// Each part of a frame is sent after its length, the attachments first. Both calls block.

/// Returns false once the other side has gone.
bool writeFrame(int socket, const Frame& frame);
/// Returns nullopt once the other side has gone.
std::optional<Frame> readFrame(int socket);

} // namespace passlens::protocol
