#include "core/model/log/saved_log.h"

#include "core/model/text/page.h"

#include <optional>

// A prefix is whatever stands before a header and also starts the next line. Its numbers may change
// from line to line, as in a timestamp.

namespace passlens {
namespace {

constexpr size_t chunkBytes = 16 << 20;
constexpr size_t none = std::string_view::npos;
constexpr const char* digits = "0123456789";

bool hasControlBytes(std::string_view text, const std::function<void()>& nowAndThen) {
  for (; !text.empty(); text.remove_prefix(std::min(chunkBytes, text.size()))) {
    if (const std::string_view chunk = text.substr(0, chunkBytes);
        chunk.find('\0') != none || chunk.find('\x1b') != none)
      return true;
    if (nowAndThen)
      nowAndThen();
  }
  return false;
}

QByteArray withoutControlBytes(std::string_view text) {
  QByteArray clean;
  clean.reserve(std::ssize(text));
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\x1b["))
      at = std::min(text.find_first_not_of("0123456789;:?", at + 2), text.size());
    else if (text[at] != '\0')
      clean += text[at];
  }
  return clean;
}

/// Returns the length of a number that may be padded with spaces, or 0.
size_t lengthOfNumber(std::string_view text) {
  const size_t start = std::min(text.find_first_not_of(' '), text.size());
  const size_t end = std::min(text.find_first_not_of(digits, start), text.size());
  return end > start ? end : 0;
}

/// Returns what follows a prefix like `sample`, if the line has one.
std::optional<std::string_view> afterPrefix(std::string_view line, std::string_view sample) {
  while (!sample.empty()) {
    // An empty line may have lost the space after its prefix.
    if ((line.empty() || line == "\r") && sample.find_first_not_of(" \t") == none)
      break;
    const size_t number = lengthOfNumber(sample);
    const size_t length = number > 0 ? lengthOfNumber(line) : line.starts_with(sample[0]) ? 1 : 0;
    if (length == 0)
      return std::nullopt;
    line.remove_prefix(length);
    sample.remove_prefix(std::max<size_t>(number, 1));
  }
  return line;
}

struct Prefix {
  std::string_view sample;
  /// ctest starts each line with the number of its test, and mixes the lines of several.
  bool numbersTheTest = false;
};

Prefix prefixIn(std::string_view text) {
  // The first header may follow output that has no line end.
  size_t header = 0;
  for (int tries = 0; tries < 3; ++tries) {
    header = text.find(" IR Dump ", header + 1);
    const size_t end = text.find('\n', header);
    if (end == none)
      break;
    const size_t start = text.rfind('\n', header) + 1;
    const std::string_view line = text.substr(start, end - start);
    const std::string_view sample = line.substr(0, line.find("// "));
    const std::string_view next = text.substr(end + 1, text.find('\n', end + 1) - end - 1);
    if (sample.empty())
      break;
    if (sample.size() < line.size() && sample.find('"') == none && afterPrefix(next, sample))
      return {sample, lengthOfNumber(sample) > 0 && sample.substr(lengthOfNumber(sample)) == ": " &&
                          next.starts_with(sample)};
  }
  return {};
}

QByteArray withoutPrefix(std::string_view text, const Prefix& prefix) {
  QByteArray clean;
  clean.reserve(std::ssize(text));
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const auto rest = afterPrefix(line, prefix.sample);
    if (!rest || !prefix.numbersTheTest || line.starts_with(prefix.sample))
      clean += QByteArrayView(rest.value_or(line));
    clean += '\n';
  }
  return clean;
}

} // namespace

QByteArray cleanedLog(const QByteArray& text, const std::function<void()>& nowAndThen) {
  if (!QByteArrayView(viewOf(text).substr(0, chunkBytes)).contains(" IR Dump "))
    return text;
  const QByteArray plain =
      hasControlBytes(viewOf(text), nowAndThen) ? withoutControlBytes(viewOf(text)) : text;
  const Prefix prefix = prefixIn(viewOf(plain).substr(0, chunkBytes));
  return prefix.sample.empty() ? plain : withoutPrefix(viewOf(plain), prefix);
}

} // namespace passlens
