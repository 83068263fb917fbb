#pragma once

#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

// A scope names the op that a pass ran on by the symbols from the top down, as in "@a::@kernel".
// The top module is no part of it, and an op without a symbol is named by its kind.

namespace passlens {

/// An op that a pass may run on: a module, a function, a global or the like.
struct OutlinedOp {
  /// The name includes the dialect.
  std::string name;
  /// The symbol is as written, without the @.
  std::string_view symbol;
  /// The op's whole lines, without the last line end.
  std::string_view text;
  /// Counts the lines above the op.
  int line = 0;
  int parent = -1;
};

/// Lists the ops without results that are outside functions, in the order of the text. It goes by
/// the indentation that MLIR prints, so it reads only the start of most lines.
std::vector<OutlinedOp> symbolOutlineOf(std::string_view text);

/// Reads the name and the symbol of the op whose lines are `text`.
OutlinedOp outlinedOpOf(std::string_view text);

bool isFunctionName(std::string_view opName);

/// Returns the scope of an op inside `outer`. An outer op without a symbol is left out of it.
QString scopeWithin(const QString& outer, const OutlinedOp& op);

/// Returns the scope of each op of an outline.
QStringList scopesOf(const std::vector<OutlinedOp>& outline);

/// Whether `name` picks a scope. "@f" picks that symbol at any depth, and "::@f" only at the top.
bool picksScope(const QString& name, const QString& scope);

/// Returns the first op that `name` picks, and prefers a function.
std::optional<OutlinedOp> findScope(std::string_view text, const QString& name);

/// Returns a name for each function that has a body. It is the full scope only if it must be.
QStringList functionNamesIn(std::string_view text);

} // namespace passlens
