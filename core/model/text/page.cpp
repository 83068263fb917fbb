#include "core/model/text/page.h"

namespace passlens {

size_t keyOf(const Token& token) {
  const bool isBlanked =
      (isName(token) && token.kind != TokenKind::Symbol) || token.kind == TokenKind::Comment;
  return isBlanked || token.text.size() == 1 ? token.text[0]
                                             : std::hash<std::string_view>()(token.text);
}

Page::Page(Listing source)
    : listing(std::move(source)), ops(listing),
      references(viewOf(listing.text), [this](const std::vector<Token>& tokens) {
        size_t key = 0;
        for (const Token& token : tokens)
          key = qHashMulti(key, keyOf(token));
        lineKeys.push_back(key);
      }) {}

} // namespace passlens
