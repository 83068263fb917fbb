#include "core/model/common/size_limits.h"

#include <array>

namespace passlens {
namespace {

/// Updates the nesting depth over one line. Returns the offset at which it is too deep, or npos.
size_t followDepth(std::string_view line, int& depth) {
  static constexpr auto matters = [] {
    std::array<bool, 256> table{};
    for (const char letter : std::string_view("\"/{[(<>)]}"))
      table[letter] = true;
    return table;
  }();
  // A dialect may write a lone <, so angle brackets count only within their line.
  int angles = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (!matters[static_cast<uchar>(letter)])
      continue;
    if (letter == '/' && line.substr(at).starts_with("//"))
      break;
    if (letter == '"') {
      for (bool isEscaped = true; isEscaped;) {
        at = std::min(line.find('"', at + 1), line.size());
        isEscaped = at < line.size() && (at - line.find_last_not_of('\\', at - 1)) % 2 == 0;
      }
    }
    depth = std::max(0, depth + (letter == '{' || letter == '[' || letter == '('   ? 1
                                 : letter == '}' || letter == ']' || letter == ')' ? -1
                                                                                   : 0));
    if (letter == '<' && !line.substr(at).starts_with("<="))
      ++angles;
    else if (letter == '>' && angles > 0 && line[at - 1] != '-')
      --angles;
    if (depth + angles > most::nesting)
      return at;
  }
  return std::string_view::npos;
}

} // namespace

std::optional<Diagnostic> excessIn(std::string_view text) {
  int depth = 0;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (std::ssize(line) > most::lineBytes)
      return Diagnostic{
          Severity::Error, {.source = {number, 1}}, "this line is over the limit of 1 GiB"};
    if (const size_t at = followDepth(line, depth); at != std::string_view::npos)
      return Diagnostic{
          Severity::Error,
          {.source = {number, static_cast<int>(at) + 1}},
          QString("regions and brackets are nested past the limit of %1").arg(most::nesting)};
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return std::nullopt;
}

} // namespace passlens
