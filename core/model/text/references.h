#pragma once

#include "core/model/text/tokens.h"

#include <functional>
#include <span>

namespace passlens {

/// One appearance of a value, block, symbol or alias in a text.
struct Mention {
  TokenKind kind;
  /// Lines count from 1.
  int line;
  /// The offset is in bytes from the start of the text.
  int offset;
  int length;
  /// The index of the mention that defines the name (its own, for a definition), or -1.
  int definition = -1;
};

/// Resolves each name in MLIR text to its definition. It works from the text alone, so it also
/// handles IR that does not verify and dialects that MLIR does not know.
class References {
public:
  /// Receives each line, and its tokens at least up to the last name or comment.
  using LineReader = std::function<void(std::string_view, const std::vector<Token>&)>;

  /// `alsoRead` sees each line as it is read, which saves the caller a second pass over the text.
  explicit References(std::string_view text, const LineReader& alsoRead = {});

  /// Returns the references after blank lines are inserted, so line k moves to `newLines[k - 1]`.
  References spreadOut(const std::vector<int>& newLines) const;

  /// Returns the mentions in the order of the text.
  const std::vector<Mention>& all() const { return mentions_; }
  std::span<const Mention> onLine(int line) const;
  /// Returns the mention that contains an offset or ends at it, or null.
  const Mention* at(int offset) const;
  const Mention* definitionOf(const Mention& mention) const;
  /// Returns the uses of what `mention` names, without its definition.
  std::vector<Mention> usesOf(const Mention& mention) const;

private:
  void indexLines();

  std::vector<Mention> mentions_;
  /// How many mentions there are up to the end of each line.
  std::vector<int> lineEnds_;
};

} // namespace passlens
