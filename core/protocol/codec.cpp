#include "core/protocol/codec.h"

#include <QDataStream>
#include <QHash>

#include <array>
#include <cstring>

namespace passlens::protocol {

// Both ends are one build on one machine, so plain values go as their bytes. A listing or a graph
// has millions of fields, and QDataStream takes several times as long over each.
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !HasFields<T>;

constexpr qsizetype smallestAttachment = 256 << 10;

struct Writer {
  QByteArray bytes;
  QByteArrayList attachments;
  qsizetype size = 0;

  void writeRaw(const void* data, qsizetype count) {
    if (size + count > bytes.size())
      bytes.resize(std::max(size + count + 256, bytes.size() + (bytes.size() / 2)));
    std::copy_n(static_cast<const char*>(data), count, bytes.data() + size);
    size += count;
  }

  template <Plain T>
  void write(const T& value) {
    writeRaw(&value, sizeof value);
  }
  void write(const QByteArray& data) {
    write(static_cast<quint64>(data.size()));
    if (data.size() >= smallestAttachment)
      attachments += data;
    else
      writeRaw(data.constData(), data.size());
  }
  void write(const QString& text) {
    write(static_cast<quint32>(text.size()));
    writeRaw(text.constData(), 2 * text.size());
  }
  /// Writes Hello in a fixed format that every release can read.
  void write(const Hello& hello) {
    QByteArray fixed;
    QDataStream(&fixed, QIODeviceBase::WriteOnly) << hello.protocolVersion << hello.mlirVersion;
    writeRaw(fixed.constData(), fixed.size());
  }
  template <HasFields T>
  void write(const T& value) {
    std::apply([&](const auto&... field) { (write(field), ...); }, T::fieldsOf(value));
  }
  template <class T>
  void write(const QList<T>& list) {
    write(static_cast<quint32>(list.size()));
    for (const T& element : list)
      write(element);
  }
  template <class T>
  void write(const std::optional<T>& optional) {
    write(optional.has_value());
    if (optional)
      write(*optional);
  }
  template <class... Ts>
  void write(const std::variant<Ts...>& variant) {
    write(static_cast<quint8>(variant.index()));
    std::visit([&](const auto& alternative) { write(alternative); }, variant);
  }
};

struct Reader {
  QByteArrayView rest;
  QByteArrayList attachments;
  bool isWhole = true;
  /// Caches recent strings, so that repeated names of ops and types share their memory.
  std::array<QString, 512> recent;

  QByteArrayView take(quint64 count) {
    isWhole &= std::cmp_less_equal(count, rest.size());
    const qsizetype taken = isWhole ? static_cast<qsizetype>(count) : 0;
    return std::exchange(rest, rest.sliced(taken)).first(taken);
  }
  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  template <Plain T>
  void read(T& value) {
    std::ranges::copy(take(sizeof value), reinterpret_cast<char*>(&value));
  }
  void read(bool& flag) { flag = next<quint8>() != 0; }
  void read(QByteArray& data) {
    const auto size = next<quint64>();
    data = size < smallestAttachment || attachments.isEmpty() ? take(size).toByteArray()
                                                              : attachments.takeFirst();
    isWhole &= std::cmp_equal(size, data.size());
  }
  void read(QString& text) {
    const QByteArrayView units = take(2 * quint64{next<quint32>()});
    if (units.isEmpty())
      return text.clear();
    QString& known =
        recent[qHash(units.last(std::min<qsizetype>(units.size(), 64))) % recent.size()];
    if (2 * known.size() != units.size() ||
        std::memcmp(known.constData(), units.data(), units.size()) != 0) {
      known = QString(units.size() / 2, Qt::Uninitialized);
      std::ranges::copy(units, reinterpret_cast<char*>(known.data()));
    }
    text = known;
  }
  void read(Hello& hello) {
    QDataStream fixed(take(rest.size()).toByteArray());
    fixed >> hello.protocolVersion >> hello.mlirVersion;
    isWhole &= fixed.status() == QDataStream::Ok && fixed.atEnd();
  }
  template <HasFields T>
  void read(T& value) {
    std::apply([&](auto&... field) { (read(field), ...); }, T::fieldsOf(value));
  }
  template <class T>
  void read(QList<T>& list) {
    const auto count = next<quint32>();
    list.reserve(std::min<qsizetype>(count, rest.size() / 8));
    for (quint32 index = 0; index < count && isWhole; ++index)
      read(list.emplaceBack());
  }
  template <class T>
  void read(std::optional<T>& optional) {
    if (next<bool>())
      read(optional.emplace());
  }
  template <class... Ts>
  void read(std::variant<Ts...>& variant) {
    const auto wanted = next<quint8>();
    quint8 index = 0;
    const bool isKnown =
        ((index++ == wanted && (read(variant.template emplace<Ts>()), true)) || ...);
    isWhole &= isKnown;
  }
};

Frame encodeAny(const auto& message) {
  Writer writer;
  writer.write(message);
  writer.bytes.truncate(writer.size);
  return {std::move(writer.bytes), std::move(writer.attachments)};
}

template <class Message>
std::optional<Message> decodeAny(const Frame& frame) {
  Reader reader{frame.bytes, frame.attachments};
  Message message;
  reader.read(message);
  if (!reader.isWhole || !reader.rest.isEmpty() || !reader.attachments.isEmpty())
    return std::nullopt;
  return message;
}

} // namespace

Frame encode(const ToEngine& message) {
  return encodeAny(message);
}

Frame encode(const FromEngine& message) {
  return encodeAny(message);
}

std::optional<ToEngine> decodeToEngine(const Frame& frame) {
  return decodeAny<ToEngine>(frame);
}

std::optional<FromEngine> decodeFromEngine(const Frame& frame) {
  return decodeAny<FromEngine>(frame);
}

} // namespace passlens::protocol
