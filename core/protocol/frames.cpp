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

/// This bit is set in the length of an attachment, to say that another part follows.
constexpr quint64 moreFollows = quint64{1} << 63;

bool sendPart(int socket, const QByteArray& part, quint64 mark) {
  const auto header = qToLittleEndian<quint64>(part.size() | mark);
  return sendAll(socket, reinterpret_cast<const char*>(&header), sizeof header) &&
         sendAll(socket, part.constData(), part.size());
}

bool receivePart(int socket, QByteArray& part, quint64 size) {
  // The buffer grows only as bytes arrive, whatever size the header claims.
  constexpr quint64 mostAhead = 64 << 20;
  for (quint64 left = size; left > 0;) {
    const auto piece = static_cast<qsizetype>(std::min(left, mostAhead));
    part.resize(part.size() + piece);
    if (!receiveAll(socket, part.end() - piece, piece))
      return false;
    left -= piece;
  }
  return true;
}

} // namespace

bool writeFrame(int socket, const Frame& frame) {
  return std::ranges::all_of(frame.attachments,
                             [&](const QByteArray& attachment) {
                               return sendPart(socket, attachment, moreFollows);
                             }) &&
         sendPart(socket, frame.bytes, 0);
}

std::optional<Frame> readFrame(int socket) {
  Frame frame;
  for (quint64 header = moreFollows; (header & moreFollows) != 0;) {
    if (!receiveAll(socket, reinterpret_cast<char*>(&header), sizeof header))
      return std::nullopt;
    header = qFromLittleEndian(header);
    QByteArray& part = (header & moreFollows) != 0 ? frame.attachments.emplaceBack() : frame.bytes;
    if (!receivePart(socket, part, header & ~moreFollows))
      return std::nullopt;
  }
  return frame;
}

} // namespace passlens::protocol
