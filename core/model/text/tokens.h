#pragma once

#include <string_view>
#include <vector>

namespace passlens {

enum class TokenKind { Comment, String, Number, Value, Block, Symbol, Alias, Type, Op, Word, Mark };

struct Token {
  TokenKind kind;
  /// The text points into the line that was tokenized.
  std::string_view text;
};

/// Splits a text into lines without their line ends. A final line end starts no further line.
std::vector<std::string_view> splitLines(std::string_view text);

/// Returns a line by its number, from 1, or an empty view if there is no such line.
std::string_view lineOf(std::string_view text, int number);

/// Reads one line of MLIR of any dialect, valid or not. No token of MLIR spans lines, so a line
/// needs no context. Spaces are skipped.
std::vector<Token> tokenize(std::string_view line);
/// Works like `tokenize`, but reuses the memory of `tokens`.
void tokenizeInto(std::vector<Token>& tokens, std::string_view line);

/// Whether a token names something that the text defines: a value, block, symbol or alias.
bool isName(const Token& token);

/// Returns "tosa" for `tosa.add` and `"tosa.add"`, or nothing for a name without a dialect.
std::string_view dialectOf(std::string_view opName);

/// Whether an op is a function, module, global or the like, going by its name.
bool declaresSymbol(std::string_view opName);

/// Returns the number of braces that a line opens, less those that it closes.
int braceBalance(const std::vector<Token>& tokens);

} // namespace passlens
