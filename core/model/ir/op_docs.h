#pragma once

#include <QStringList>

#include <span>
#include <string_view>

namespace passlens {

/// What MLIR's .td files say of an op.
struct OpDoc {
  std::string_view name;
  std::string_view summary;
  /// The first paragraphs, one on each line.
  std::string_view description;
  /// The names have spaces between them. That of a variadic operand ends in "...".
  std::string_view operands;

  /// Names the operands of an op that has `count` of them. It is empty if that takes a guess.
  QStringList operandNames(qsizetype count) const;
};

/// Returns the docs, sorted by name. The build generates this function.
std::span<const OpDoc> allOpDocs();
/// Returns null for an op that is not of MLIR's usual dialects.
const OpDoc* docOf(std::string_view opName);

} // namespace passlens
