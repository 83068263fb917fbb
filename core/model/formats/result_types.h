#pragma once

#include "core/model/text/tokens.h"

#include <span>

namespace passlens {

/// Reads an op's tokens, and finds its result types where its text leaves no doubt of them.
class ResultTypeReader {
public:
  void read(std::span<const Token> tokens, size_t at);

  /// Returns a type for each result, or none. `opName` includes the dialect.
  std::span<const std::string_view> typesOf(std::string_view opName, size_t results,
                                            bool hasOperands) const;

private:
  enum class Lead { Nothing, Colon, Arrow, Cast };

  /// The types after the op's last `:`, `->`, `to` or `into`.
  std::vector<std::string_view> types_;
  Lead lead_ = Lead::Nothing;
  int depth_ = 0;
  bool isInList_ = false;
  bool hadTypesBeforeArrow_ = false;
};

/// Returns the type at a token, or nothing if the token is not all of a type.
std::string_view wholeTypeAt(std::span<const Token> tokens, size_t at);

} // namespace passlens
