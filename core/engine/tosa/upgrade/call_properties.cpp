#include "core/engine/tosa/upgrade/call_properties.h"

#include "core/model/text/page.h"
#include "core/model/text/tokens.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <span>

// Calls are rewritten in the text, because the parser of a registered op cannot be replaced.

namespace passlens {
namespace {

/// Returns the tokens from a call's `<` on, or none for any other line.
std::span<const Token> fromCallProperties(const std::vector<Token>& tokens) {
  const auto op = std::ranges::find(tokens, TokenKind::Op, &Token::kind);
  if (op == tokens.end() ||
      !llvm::is_contained({"call", "call_indirect", "func.call", "func.call_indirect"}, op->text))
    return {};
  const auto operandsEnd = std::ranges::find(op, tokens.end(), ")", &Token::text);
  if (tokens.end() - operandsEnd < 2 || operandsEnd[1].text != "<")
    return {};
  return {operandsEnd + 1, tokens.end()};
}

/// Returns the index of the `>` that ends the properties. Returns 0 if there is none, or if MLIR 22
/// lacks one of the properties, which is then left for the parser to report.
size_t endOfCallProperties(std::span<const Token> tokens) {
  int depth = 0;
  for (size_t index = 1; index < tokens.size(); ++index) {
    const std::string_view text = tokens[index].text;
    if (depth == 0 && (index == 1 || tokens[index - 1].text == ",") &&
        !llvm::is_contained({"arg_attrs", "no_inline", "res_attrs"}, text))
      return 0;
    if (depth == 0 && text == ">")
      return index;
    depth += text == "[" ? 1 : text == "]" ? -1 : 0;
  }
  return 0;
}

} // namespace

int moveCallPropertiesToAttributes(QByteArray& text) {
  const QByteArray original = text;
  const auto overwrite = [&](const Token& mark, char with) {
    text[qsizetype{mark.text.data() - original.constData()}] = with;
  };
  int calls = 0;
  for (const std::string_view line : splitLines(viewOf(original))) {
    // A line of weights is not worth splitting into tokens.
    if (line.substr(0, 1000).find("call") == std::string_view::npos)
      continue;
    const std::vector<Token> tokens = tokenize(line);
    const std::span<const Token> properties = fromCallProperties(tokens);
    const size_t end = endOfCallProperties(properties);
    if (end == 0)
      continue;
    const bool hasDictionary = end + 1 < properties.size() && properties[end + 1].text == "{";
    overwrite(properties.front(), '{');
    overwrite(properties[end], hasDictionary ? ',' : '}');
    if (hasDictionary)
      overwrite(properties[end + 1], ' ');
    ++calls;
  }
  return calls;
}

} // namespace passlens
