#include "core/protocol/frames.h"

#include <QtEndian>

namespace passlens::protocol {

constexpr qsizetype headerSize = sizeof(quint64);

QByteArray frameHeader(const QByteArray& message) {
  QByteArray header(headerSize, 0);
  qToLittleEndian<quint64>(message.size(), header.data());
  return header;
}

std::optional<QByteArray> FrameReader::next() {
  if (pending_.size() < headerSize)
    return std::nullopt;
  const auto size = qFromLittleEndian<quint64>(pending_.constData());
  if (std::cmp_greater(size, pending_.size() - headerSize))
    return std::nullopt;
  // The message keeps the buffer, so that a large one is not copied.
  const qsizetype end = headerSize + static_cast<qsizetype>(size);
  QByteArray message = std::exchange(pending_, pending_.sliced(end));
  message.truncate(end);
  message.remove(0, headerSize);
  return message;
}

} // namespace passlens::protocol
