#include "core/model/text/long_runs.h"

#include <QString>

#include <array>

namespace passlens {
namespace {

constexpr char32_t firstStandIn = 0xF0000;
constexpr qsizetype mostRuns = 0xFFFE;
constexpr size_t standInBytes = 4;
constexpr size_t shortestRun = 1000;
constexpr size_t shownOfRun = 32;
/// Any line is cut at this length, since Scintilla takes about a second per megabyte of one line.
constexpr size_t longestLine = 100'000;

bool looksLikeStandIn(std::string_view text) {
  return text.size() >= standInBytes && text[0] == '\xF3' && (text[1] & 0xF0) == 0xB0;
}

size_t lengthOfNumbers(std::string_view text) {
  static constexpr auto isOfNumbers = [] {
    std::array<bool, 256> table{};
    for (const char letter : std::string_view("0123456789ABCDEFabcdef.,+-[] "))
      table[letter] = true;
    return table;
  }();
  return std::ranges::find_if_not(text, [](uchar letter) { return isOfNumbers[letter]; }) -
         text.begin();
}

} // namespace

QByteArray LongRuns::standInOf(qsizetype index) {
  const char32_t letter = firstStandIn + index;
  return QString::fromUcs4(&letter, 1).toUtf8();
}

QByteArray LongRuns::standInFor(std::string_view run) {
  const QByteArray bytes = QByteArrayView(run).toByteArray();
  if (!indices_.contains(bytes) && count() < mostRuns) {
    indices_[bytes] = count();
    runs_ += bytes;
  }
  return indices_.contains(bytes) ? standInOf(indices_[bytes]) : bytes;
}

const QByteArray* LongRuns::runAt(std::string_view text) const {
  if (!looksLikeStandIn(text))
    return nullptr;
  const qsizetype index =
      qsizetype{QString::fromUtf8(QByteArrayView(text).first(standInBytes)).toUcs4().first()} -
      firstStandIn;
  return index >= 0 && index < count() ? &runs_[index] : nullptr;
}

QByteArray LongRuns::shorten(std::string_view text) {
  QByteArray shown;
  size_t lineStart = 0;
  while (!text.empty()) {
    size_t kept = std::max<size_t>(1, lengthOfNumbers(text));
    size_t hidden = 0;
    if (shown.size() - lineStart > longestLine && text[0] != '\n' && text[0] != '\r' &&
        (text[0] & 0xC0) != 0x80) {
      kept = 0;
      hidden = std::min(text.find_first_of("\r\n"), text.size());
    } else if (looksLikeStandIn(text)) {
      // A private-use character in the file is hidden too, so that it is not taken for a stand-in.
      kept = 0;
      hidden = standInBytes;
    } else if (kept >= shortestRun) {
      hidden = kept - 2 * shownOfRun;
      kept = shownOfRun;
    }
    shown += QByteArrayView(text.substr(0, kept));
    if (hidden > 0)
      shown += standInFor(text.substr(kept, hidden));
    if (text[0] == '\n')
      lineStart = shown.size();
    text.remove_prefix(kept + hidden);
  }
  return shown;
}

QByteArray LongRuns::restore(std::string_view shortened) const {
  QByteArray text;
  for (size_t at = 0; (at = shortened.find('\xF3')) != std::string_view::npos;) {
    const QByteArray* run = runAt(shortened.substr(at));
    text += QByteArrayView(shortened.substr(0, run ? at : at + 1));
    if (run)
      text += *run;
    shortened.remove_prefix(at + (run ? standInBytes : 1));
  }
  return text += QByteArrayView(shortened);
}

int LongRuns::shownColumn(std::string_view shortenedLine, int column) const {
  for (size_t at = 0; (at = shortenedLine.find('\xF3', at)) != std::string_view::npos; ++at) {
    const int start = static_cast<int>(at) + 1;
    if (const QByteArray* run = runAt(shortenedLine.substr(at)); run && column > start)
      column = column < start + run->size() ? start
                                            : column - static_cast<int>(run->size() - standInBytes);
  }
  return column;
}

} // namespace passlens
