#include "core/protocol/codec.h"
#include "tests/fuzz/fuzz.h"

namespace passlens::fuzz {

namespace {

/// What can be read must be written as it is then read again. Bytes are compared, for the NaNs.
void tryDecoder(const QByteArray& bytes, const auto& decode) {
  if (const auto message = decode({bytes})) {
    const protocol::Frame written = protocol::encode(*message);
    const auto again = decode(written);
    require(again && protocol::encode(*again) == written);
  }
}

} // namespace

void tryInput(const QByteArray& bytes) {
  tryDecoder(bytes, protocol::decodeToEngine);
  tryDecoder(bytes, protocol::decodeFromEngine);
}

} // namespace passlens::fuzz
