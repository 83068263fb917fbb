#pragma once

#include "core/model/text/tokens.h"

#include <functional>
#include <span>

namespace passlens {

/// One appearance of a value, block, symbol or alias in a text.
struct Mention {
  TokenKind kind;
  /// From 1.
  int line;
  /// In bytes, from the start of the text.
  int offset;
  int length;
  /// The index of the mention that defines the name (its own, for a definition), or -1.
  int definition = -1;
};

/// Which name in a text of MLIR refers to which definition. It is worked out from the text alone,
/// so that it holds for IR that does not verify and for dialects that MLIR does not know.
class References {
public:
  /// It is given each line, and its tokens up to the last name or comment at least.
  using LineReader = std::function<void(std::string_view, const std::vector<Token>&)>;

  /// `alsoRead` spares another pass over the text.
  explicit References(std::string_view text, const LineReader& alsoRead = {});

  /// For the same text with blank lines put in. Line k is now line `newLines[k - 1]`.
  References spreadOut(const std::vector<int>& newLines) const;

  /// In the order of the text.
  const std::vector<Mention>& all() const { return mentions_; }
  std::span<const Mention> onLine(int line) const;
  /// The mention that an offset lies in or just behind.
  const Mention* at(int offset) const;
  const Mention* definitionOf(const Mention& mention) const;
  /// The uses of what `mention` names, without its definition.
  std::vector<Mention> usesOf(const Mention& mention) const;

private:
  void indexLines();

  std::vector<Mention> mentions_;
  /// How many mentions there are up to the end of each line.
  std::vector<int> lineEnds_;
};

} // namespace passlens
