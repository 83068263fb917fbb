#include "core/protocol/codec.h"
#include "core/protocol/frames.h"
#include "tests/support/matchers.h"

#include <rapidcheck/gtest.h>

#include <sys/socket.h>
#include <thread>
#include <unistd.h>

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
    // Now and then it is large enough to be an attachment.
    bytes = QByteArray::fromStdString(*rc::gen::arbitrary<std::string>())
                .repeated(*rc::gen::element(1, 1, 1, 20'000));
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
void checkRoundTrips(std::optional<Message> (*decode)(const protocol::Frame&)) {
  for (int round = 0; round < 10; ++round) {
    Message message;
    Filler().fill(message);
    const auto [bytes, attachments] = protocol::encode(message);
    RC_ASSERT(decode({bytes, attachments}) == message);
    RC_ASSERT(!decode({bytes.left(*rc::gen::inRange<qsizetype>(0, bytes.size())), attachments}));
    RC_ASSERT(!decode({bytes + 'x', attachments}));
    RC_ASSERT(!decode({bytes, attachments + QByteArrayList{"x"}}));
    if (!attachments.isEmpty())
      RC_ASSERT(!decode({bytes, attachments.sliced(1)}));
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
              (const std::vector<std::string>& texts)) {
  std::vector<protocol::Frame> sent;
  sent.reserve(texts.size());
  for (const std::string& text : texts)
    sent.push_back({QByteArray::fromStdString(text).repeated(10'000),
                    QByteArrayList(std::ssize(text) % 3, QByteArray::fromStdString(text))});
  std::array<int, 2> ends{};
  RC_ASSERT(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
  const std::jthread writer([&] {
    for (const protocol::Frame& frame : sent)
      protocol::writeFrame(ends[0], frame);
    // A header that promises more than there is memory, and then the end.
    send(ends[0], "\xff\xff\xff\xff\xff\xff\xff\x7f!", 9, 0);
    close(ends[0]);
  });
  std::vector<protocol::Frame> received;
  while (const auto frame = protocol::readFrame(ends[1]))
    received.push_back(*frame);
  close(ends[1]);
  RC_ASSERT(received == sent);
}

TEST(Protocol, HelloKeepsItsForm) {
  EXPECT_EQ(protocol::encode(protocol::FromEngine(protocol::Hello{7, "a"})).bytes.toHex(),
            "0000000007000000020061");
}

} // namespace passlens::test
