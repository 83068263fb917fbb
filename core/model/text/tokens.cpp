#include "core/model/text/tokens.h"

#include <algorithm>
#include <array>

namespace passlens {
namespace {

constexpr bool isDigit(char letter) {
  return letter >= '0' && letter <= '9';
}

constexpr bool isLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

/// Turns a character predicate into a table lookup, for the hot loops.
template <bool (*holds)(char)>
bool lookedUp(char letter) {
  static constexpr auto table = [] {
    std::array<bool, 256> all{};
    for (size_t code = 0; code < all.size(); ++code)
      all[code] = holds(static_cast<char>(code));
    return all;
  }();
  return table[static_cast<unsigned char>(letter)];
}

constexpr bool continuesWord(char letter) {
  return isLetter(letter) || isDigit(letter) || letter == '$' || letter == '.';
}

constexpr bool mattersInAngles(char letter) {
  return letter == '<' || letter == '>' || letter == '%' || letter == '"';
}

size_t endOfWord(std::string_view line, size_t at, bool withDashes) {
  while (at < line.size() && (lookedUp<continuesWord>(line[at]) || (withDashes && line[at] == '-')))
    ++at;
  return at;
}

size_t endOfString(std::string_view line, size_t opening) {
  size_t at = opening + 1;
  while (at < line.size() && line[at] != '"')
    at += line[at] == '\\' ? 2 : 1;
  return std::min(at + 1, line.size());
}

size_t endOfNumber(std::string_view line, size_t at) {
  at = endOfWord(line, at, false);
  const bool hasExponentSign = at < line.size() && (line[at] == '-' || line[at] == '+') &&
                               (line[at - 1] == 'e' || line[at - 1] == 'E');
  return hasExponentSign ? endOfWord(line, at + 1, false) : at;
}

/// Returns the end of `<...>`, or `at` if none starts there.
size_t endOfAngles(std::string_view line, size_t at) {
  if (at == line.size() || line[at] != '<')
    return at;
  int depth = 0;
  for (size_t end = at; end < line.size(); ++end) {
    if (!lookedUp<mattersInAngles>(line[end]))
      continue;
    // A value inside the brackets is a use, which must stay a token of its own.
    if (line[end] == '%' || line[end] == '"')
      break;
    depth += line[end] == '<' ? 1 : line[end] == '>' && line[end - 1] != '-' ? -1 : 0;
    if (depth == 0)
      return end + 1;
  }
  return at;
}

bool isTypeName(std::string_view word) {
  static constexpr auto named = std::to_array<std::string_view>(
      {"tensor", "memref", "vector", "complex", "tuple", "index", "none", "bf16", "tf32"});
  if (std::ranges::find(named, word) != named.end())
    return true;
  const size_t width = word.starts_with("si") || word.starts_with("ui") ? 2
                       : word[0] == 'i' || word[0] == 'f'               ? 1
                                                                        : 0;
  return width > 0 && width < word.size() && isDigit(word[width]);
}

Token readToken(std::string_view line, size_t at) {
  const auto upTo = [&](TokenKind kind, size_t end) {
    return Token{kind, line.substr(at, end - at)};
  };
  const char first = line[at];
  switch (first) {
  case '"':
    return upTo(TokenKind::String, endOfString(line, at));
  case '%':
    return upTo(TokenKind::Value, endOfWord(line, at + 1, true));
  case '^':
    return upTo(TokenKind::Block, endOfWord(line, at + 1, true));
  case '#':
    return upTo(TokenKind::Alias, endOfWord(line, at + 1, false));
  case '!':
    return upTo(TokenKind::Type, endOfAngles(line, endOfWord(line, at + 1, false)));
  case '@':
    return upTo(TokenKind::Symbol, line.substr(at).starts_with("@\"")
                                       ? endOfString(line, at + 1)
                                       : endOfWord(line, at + 1, false));
  default:
    break;
  }
  if (first == '/' && line.substr(at).starts_with("//"))
    return upTo(TokenKind::Comment, line.size());
  if (isDigit(first))
    return upTo(TokenKind::Number, endOfNumber(line, at));
  if (!isLetter(first))
    return upTo(TokenKind::Mark, at + 1);
  const size_t end = endOfWord(line, at, false);
  return isTypeName(line.substr(at, end - at)) ? upTo(TokenKind::Type, endOfAngles(line, end))
                                               : upTo(TokenKind::Word, end);
}

/// An op's name starts its line, or follows `%results =`.
void markOpName(std::vector<Token>& tokens) {
  auto name = tokens.begin();
  if (name != tokens.end() && name->kind == TokenKind::Value) {
    name = std::ranges::find(tokens, "=", &Token::text);
    name += name == tokens.end() ? 0 : 1;
  }
  if (name == tokens.end())
    return;
  const std::string_view following = name + 1 == tokens.end() ? "" : name[1].text;
  const bool isGeneric = name->kind == TokenKind::String && following == "(";
  // These continue an op that is printed over several lines.
  const bool continues = following == "=" || following == ":" || name->text == "ins" ||
                         name->text == "outs" || name->text == "else";
  const bool isDotted = name->text.find('.') != std::string_view::npos;
  if (isGeneric || (name->kind == TokenKind::Word && (isDotted || !continues)))
    name->kind = TokenKind::Op;
}

} // namespace

std::vector<std::string_view> splitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string_view lineOf(std::string_view text, int number) {
  for (int line = 1; line < number && !text.empty(); ++line)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return number < 1 ? "" : text.substr(0, text.find('\n'));
}

std::vector<Token> tokenize(std::string_view line) {
  std::vector<Token> tokens;
  tokenizeInto(tokens, line);
  return tokens;
}

void tokenizeInto(std::vector<Token>& tokens, std::string_view line) {
  tokens.clear();
  for (size_t at = 0; at < line.size();) {
    if (const char letter = line[at];
        letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') {
      ++at;
      continue;
    }
    const Token token = readToken(line, at);
    tokens.emplace_back(token.kind, token.text);
    at += token.text.size();
  }
  markOpName(tokens);
}

bool isName(const Token& token) {
  // `#0` picks a result, and `#tosa.x` is no alias.
  const bool isAlias = token.kind == TokenKind::Alias && token.text.size() > 1 &&
                       token.text[1] > '9' && token.text.find('.') == std::string_view::npos;
  return isAlias || token.kind == TokenKind::Value || token.kind == TokenKind::Block ||
         token.kind == TokenKind::Symbol;
}

std::string_view dialectOf(std::string_view opName) {
  if (opName.starts_with('"'))
    opName.remove_prefix(1);
  const size_t dot = opName.find('.');
  return opName.substr(0, dot == std::string_view::npos ? 0 : dot);
}

bool declaresSymbol(std::string_view opName) {
  if (opName.ends_with('"'))
    opName.remove_suffix(1);
  return opName.ends_with("func") || opName.ends_with("module") || opName.ends_with(".global") ||
         opName.ends_with(".variable") || opName.ends_with(".named_sequence");
}

int braceBalance(const std::vector<Token>& tokens) {
  return static_cast<int>(std::ranges::count(tokens, "{", &Token::text) -
                          std::ranges::count(tokens, "}", &Token::text));
}

} // namespace passlens
