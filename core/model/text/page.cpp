#include "core/model/text/page.h"

namespace passlens {

namespace {

bool isBlanked(const Token& token) {
  return token.kind == TokenKind::Comment || (token.kind != TokenKind::Symbol && isName(token));
}

size_t keyOfLine(std::string_view line, const std::vector<Token>& tokens) {
  if (tokens.empty())
    return 0;
  size_t key = 0;
  const char* from = tokens[0].text.data();
  const char* end = line.end();
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::Comment) {
      end = token.text.data();
    } else if (isBlanked(token)) {
      // The hash includes the name's sigil, which says what kind of name it is.
      key = qHashBits(from, token.text.data() + 1 - from, key);
      from = token.text.end();
    }
  }
  return qHash(QByteArrayView(from, end).trimmed(), key);
}

} // namespace

size_t keyOf(const Token& token) {
  return isBlanked(token) ? token.text[0] : std::hash<std::string_view>()(token.text);
}

Page::Page(Listing source)
    : listing(std::move(source)), ops(listing),
      references(viewOf(listing.text),
                 [this](std::string_view line, const std::vector<Token>& tokens) {
                   lineKeys.push_back(keyOfLine(line, tokens));
                 }) {
  if (listing.plainText.isEmpty())
    return;
  lineKeys.clear();
  plainReferences_.emplace(viewOf(listing.plainText),
                           [this](std::string_view line, const std::vector<Token>& tokens) {
                             lineKeys.push_back(keyOfLine(line, tokens));
                           });
}

} // namespace passlens
