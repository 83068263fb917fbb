#include "core/model/text/line_parts.h"

#include <span>

namespace passlens {
namespace {

using Tokens = std::span<const Token>;

bool startsWith(Tokens tokens, std::string_view text) {
  return !tokens.empty() && tokens[0].text == text;
}

/// Counts the tokens up to the bracket that closes the first, or returns 0 if the line lacks it.
size_t bracketed(Tokens tokens, std::string_view opening, std::string_view closing) {
  int depth = 0;
  for (size_t count = 0; startsWith(tokens, opening) && count < tokens.size();) {
    const std::string_view text = tokens[count++].text;
    depth += text == opening ? 1 : text == closing ? -1 : 0;
    if (depth == 0)
      return count;
  }
  return 0;
}

/// Counts the tokens of a separator and the type or the list of types after it, or returns 0.
size_t separatedType(Tokens tokens, bool isFirst) {
  const bool isArrow = startsWith(tokens, "-") && startsWith(tokens.subspan(1), ">");
  const bool separates =
      isFirst ? startsWith(tokens, ":")
              : startsWith(tokens, ",") || startsWith(tokens, "to") || startsWith(tokens, "into");
  if (!isArrow && !separates)
    return 0;
  const size_t lead = isArrow ? 2 : 1;
  const Tokens rest = tokens.subspan(lead);
  if (!rest.empty() && rest[0].kind == TokenKind::Type)
    return lead + 1;
  const size_t list = bracketed(rest, "(", ")");
  return list > 0 && (list == 2 || rest[1].kind == TokenKind::Type) ? lead + list : 0;
}

size_t typesAt(Tokens tokens) {
  size_t count = 0;
  while (const size_t more = separatedType(tokens.subspan(count), count == 0))
    count += more;
  return count;
}

size_t attributesAt(Tokens tokens) {
  const bool isProperties = startsWith(tokens, "<");
  const size_t lead = isProperties || startsWith(tokens, "attributes") ? 1 : 0;
  const size_t dictionary = bracketed(tokens.subspan(lead), "{", "}");
  // Braces around an op or a value are no attributes.
  if (dictionary <= 2 || tokens[lead + 1].kind == TokenKind::Value)
    return 0;
  const size_t count = lead + dictionary;
  return count + (isProperties && startsWith(tokens.subspan(count), ">") ? 1 : 0);
}

size_t locationAt(Tokens tokens) {
  const size_t inner = startsWith(tokens, "loc") ? bracketed(tokens.subspan(1), "(", ")") : 0;
  return inner > 0 ? inner + 1 : 0;
}

} // namespace

std::vector<PartOfLine> partsIn(const std::vector<Token>& tokens) {
  // Each unclosed bracket is followed to the end of the line.
  constexpr size_t mostTokens = 20'000;
  std::vector<PartOfLine> parts;
  if (tokens.empty() || tokens.size() > mostTokens || tokens[0].kind == TokenKind::Alias)
    return parts;
  for (size_t at = 1; at < tokens.size(); ++at) {
    for (const auto& [part, countAt] : {std::pair(LinePart::Types, &typesAt),
                                        {LinePart::Attributes, &attributesAt},
                                        {LinePart::Locations, &locationAt}}) {
      if (const size_t count = countAt(Tokens(tokens).subspan(at))) {
        parts.push_back({part, {tokens[at - 1].text.end(), tokens[at + count - 1].text.end()}});
        at += count - 1;
        break;
      }
    }
  }
  return parts;
}

} // namespace passlens
