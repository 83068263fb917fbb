#include "core/protocol/codec.h"

#include <QDataStream>
#include <QIODevice>

namespace passlens::protocol {
namespace {

struct Writer {
  QDataStream stream;

  void write(const auto& plain) { stream << plain; }

  template <HasFields T>
  void write(const T& value) {
    std::apply([&](const auto&... field) { (write(field), ...); }, T::fieldsOf(value));
  }

  template <class T>
  void write(const QList<T>& list) {
    stream << static_cast<quint32>(list.size());
    for (const T& element : list)
      write(element);
  }

  template <class T>
  void write(const std::optional<T>& optional) {
    stream << optional.has_value();
    if (optional)
      write(*optional);
  }

  template <class... Ts>
  void write(const std::variant<Ts...>& variant) {
    stream << static_cast<quint8>(variant.index());
    std::visit([&](const auto& alternative) { write(alternative); }, variant);
  }
};

struct Reader {
  QDataStream stream;

  void read(auto& plain) { stream >> plain; }

  template <HasFields T>
  void read(T& value) {
    std::apply([&](auto&... field) { (read(field), ...); }, T::fieldsOf(value));
  }

  template <class T>
  void read(QList<T>& list) {
    quint32 size = 0;
    stream >> size;
    for (quint32 index = 0; index < size && stream.status() == QDataStream::Ok; ++index)
      read(list.emplaceBack());
  }

  template <class T>
  void read(std::optional<T>& optional) {
    bool present = false;
    stream >> present;
    if (present)
      read(optional.emplace());
  }

  template <class... Ts>
  void read(std::variant<Ts...>& variant) {
    quint8 wanted = 0;
    stream >> wanted;
    quint8 index = 0;
    if (!((index++ == wanted && (read(variant.template emplace<Ts>()), true)) || ...))
      stream.setStatus(QDataStream::ReadCorruptData);
  }
};

QByteArray encodeAny(const auto& message) {
  QByteArray bytes;
  Writer{QDataStream(&bytes, QIODevice::WriteOnly)}.write(message);
  return bytes;
}

template <class Message>
std::optional<Message> decodeAny(const QByteArray& bytes) {
  Reader reader{QDataStream(bytes)};
  Message message;
  reader.read(message);
  if (reader.stream.status() != QDataStream::Ok || !reader.stream.atEnd())
    return std::nullopt;
  return message;
}

} // namespace

QByteArray encode(const ToEngine& message) {
  return encodeAny(message);
}

QByteArray encode(const FromEngine& message) {
  return encodeAny(message);
}

std::optional<ToEngine> decodeToEngine(const QByteArray& bytes) {
  return decodeAny<ToEngine>(bytes);
}

std::optional<FromEngine> decodeFromEngine(const QByteArray& bytes) {
  return decodeAny<FromEngine>(bytes);
}

} // namespace passlens::protocol
