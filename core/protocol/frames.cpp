#include "core/protocol/frames.h"

#include <QtEndian>

#include <cerrno>
#include <sys/socket.h>

namespace passlens::protocol {
namespace {

/// Repeats a call that moves some bytes until it has moved all.
bool transfer(qint64 size, const auto& moveFrom) {
  for (qint64 done = 0; done < size;) {
    const ssize_t count = moveFrom(done);
    if (count == 0 || (count < 0 && errno != EINTR))
      return false;
    done += std::max<ssize_t>(count, 0);
  }
  return true;
}

bool sendAll(int socket, const char* data, qint64 size) {
  return transfer(
      size, [&](qint64 done) { return send(socket, data + done, size - done, MSG_NOSIGNAL); });
}

bool receiveAll(int socket, char* data, qint64 size) {
  return transfer(size, [&](qint64 done) { return recv(socket, data + done, size - done, 0); });
}

} // namespace

bool writeFrame(int socket, const QByteArray& message) {
  const auto header = qToLittleEndian<quint64>(message.size());
  return sendAll(socket, reinterpret_cast<const char*>(&header), sizeof header) &&
         sendAll(socket, message.constData(), message.size());
}

std::optional<QByteArray> readFrame(int socket) {
  // Memory follows the bytes that really come, whatever a header promises.
  constexpr quint64 mostAhead = 64 << 20;
  quint64 header = 0;
  if (!receiveAll(socket, reinterpret_cast<char*>(&header), sizeof header))
    return std::nullopt;
  QByteArray message;
  for (quint64 left = qFromLittleEndian(header); left > 0;) {
    const auto part = static_cast<qsizetype>(std::min(left, mostAhead));
    message.resize(message.size() + part);
    if (!receiveAll(socket, message.end() - part, part))
      return std::nullopt;
    left -= part;
  }
  return message;
}

} // namespace passlens::protocol
