#pragma once

#include "core/model/ids.h"

#include <string_view>
#include <vector>

namespace passlens {

/// The SSA structure of a text of MLIR in any dialects, as far as its punctuation tells. Numbers
/// are indices into its lists, and views are parts of the text.
struct Sketch {
  struct Value {
    std::string_view name;
    /// Empty if the text does not say.
    std::string_view type;
  };
  struct Block {
    int owner = 0;
    /// Blocks with the same number are one region of their owner.
    int region = 0;
    std::vector<int> arguments;
  };
  struct Op {
    /// As it is written: without its dialect, if that is implied.
    std::string_view name;
    Position position;
    int lastLine = 0;
    /// Its first line, from its name on.
    std::string_view text;
    /// The first that it declares or refers to, without the @.
    std::string_view symbol;
    /// -1 at the top.
    int block = -1;
    std::vector<int> results;
    std::vector<int> operands;
    std::vector<int> successors;
    /// Equal for ops whose own text differs only in the names of values, blocks and aliases.
    size_t hash = 0;
  };

  /// In the order of the text.
  std::vector<Op> ops;
  std::vector<Block> blocks;
  std::vector<Value> values;
};

/// Any text has a sketch. Regions that nest deeper than 256 count as text of the op around them.
Sketch sketchOf(std::string_view text);

/// "func.return" for `return`.
std::string fullOpName(std::string_view written);

} // namespace passlens
