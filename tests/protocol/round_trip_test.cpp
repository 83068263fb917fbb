#include "core/protocol/codec.h"
#include "core/protocol/frames.h"
#include "tests/support/matchers.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

/// Gives every field of any message a generated value.
struct Filler {
  template <class T>
    requires std::is_arithmetic_v<T>
  void fill(T& number) {
    number = *rc::gen::arbitrary<T>();
  }
  template <class T>
    requires std::is_enum_v<T>
  void fill(T& value) {
    value = static_cast<T>(*rc::gen::inRange(0, 4));
  }
  void fill(QByteArray& bytes) {
    bytes = QByteArray::fromStdString(*rc::gen::arbitrary<std::string>());
  }
  void fill(QPointF& point) {
    fill(point.rx());
    fill(point.ry());
  }
  void fill(QRectF& area) {
    area = QRectF(*rc::gen::inRange(-99, 99), *rc::gen::inRange(-99, 99), *rc::gen::inRange(0, 99),
                  0.5);
  }
  void fill(QString& text) {
    text = QString::fromStdU16String(*rc::gen::container<std::u16string>(
        rc::gen::cast<char16_t>(rc::gen::arbitrary<quint16>())));
  }
  template <HasFields T>
  void fill(T& value) {
    std::apply([&](auto&... field) { (fill(field), ...); }, T::fieldsOf(value));
  }
  template <class T>
  void fill(QList<T>& list) {
    list.resize(*rc::gen::inRange(0, 4));
    for (T& element : list)
      fill(element);
  }
  template <class T>
  void fill(std::optional<T>& optional) {
    if (*rc::gen::arbitrary<bool>())
      fill(optional.emplace());
  }
  template <class... Ts>
  void fill(std::variant<Ts...>& variant) {
    size_t skipped = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, sizeof...(Ts)));
    ((skipped-- == 0 ? fill(variant.template emplace<Ts>()) : void()), ...);
  }
};

template <class Message>
void checkRoundTrips(std::optional<Message> (*decode)(const QByteArray&)) {
  for (int round = 0; round < 10; ++round) {
    Message message;
    Filler().fill(message);
    const QByteArray bytes = protocol::encode(message);
    RC_ASSERT(decode(bytes) == message);
    RC_ASSERT(!decode(bytes.left(*rc::gen::inRange<qsizetype>(0, bytes.size()))));
    RC_ASSERT(!decode(bytes + 'x'));
  }
}

} // namespace

RC_GTEST_PROP(Protocol, EveryMessageToTheEngineSurvivesWholeOrNotAtAll, ()) {
  checkRoundTrips(protocol::decodeToEngine);
}

RC_GTEST_PROP(Protocol, EveryMessageFromTheEngineSurvivesWholeOrNotAtAll, ()) {
  checkRoundTrips(protocol::decodeFromEngine);
}

RC_GTEST_PROP(Protocol, FramesComeOutHoweverTheBytesArrive,
              (const std::vector<std::string>& sent)) {
  QByteArray stream;
  for (const std::string& message : sent)
    stream += protocol::frameHeader(QByteArray::fromStdString(message)) +
              QByteArray::fromStdString(message);
  protocol::FrameReader reader;
  std::vector<std::string> received;
  for (const qsizetype chunk = *rc::gen::inRange(1, 200); !stream.isEmpty();
       stream.remove(0, chunk)) {
    reader.append(stream.left(chunk));
    while (const auto frame = reader.next())
      received.push_back(frame->toStdString());
  }
  RC_ASSERT(received == sent);
}

TEST(Protocol, HelloKeepsItsForm) {
  EXPECT_EQ(protocol::encode(protocol::FromEngine(protocol::Hello{7, "a"})).toHex(),
            "0000000007000000020061");
}

} // namespace passlens::test
