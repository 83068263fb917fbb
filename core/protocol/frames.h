#pragma once

#include <QByteArray>

#include <optional>

namespace passlens::protocol {

/// What goes before a message on the socket: its length.
QByteArray frameHeader(const QByteArray& message);

/// Cuts the bytes from a socket into messages, however they arrive.
class FrameReader {
public:
  void append(QByteArrayView bytes) { pending_ += bytes; }
  std::optional<QByteArray> next();

private:
  QByteArray pending_;
};

} // namespace passlens::protocol
