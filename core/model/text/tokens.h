#pragma once

#include <string_view>
#include <vector>

namespace passlens {

enum class TokenKind { Comment, String, Number, Value, Block, Symbol, Alias, Type, Op, Word, Mark };

struct Token {
  TokenKind kind;
  /// A part of the line that was read.
  std::string_view text;
};

/// The lines of a text, without their line ends. A final line end starts no further line.
std::vector<std::string_view> splitLines(std::string_view text);

/// From 1. Empty if there is no such line.
std::string_view lineOf(std::string_view text, int number);

/// Reads one line of MLIR of any dialect, valid or not. No token of MLIR spans lines, so a line
/// needs no context. Spaces are skipped.
std::vector<Token> tokenize(std::string_view line);
/// The same, in memory that serves line after line.
void tokenizeInto(std::vector<Token>& tokens, std::string_view line);

/// Whether a token names something that the text defines: a value, block, symbol or alias.
bool isName(const Token& token);

/// "tosa" for `tosa.add` and `"tosa.add"`; empty for an op that is written without its dialect.
std::string_view dialectOf(std::string_view opName);

/// Whether an op is a function, module, global or the like, going by its name.
bool declaresSymbol(std::string_view opName);

/// The number of braces that a line opens, less those it closes.
int braceBalance(const std::vector<Token>& tokens);

} // namespace passlens
